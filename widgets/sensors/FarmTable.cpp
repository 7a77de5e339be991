#include "sensors/FarmTable.h"

#include "common/Strings.h"
#include "exporters/PlanContent.h"
#include "session/LiveResults.h"

#include <QHeaderView>

namespace tilth {

FarmTable::FarmTable(Session& session, LiveResults& results) : session_(session) {
    setAccessibleName(tr("Fields"));
    setFrameShape(QFrame::NoFrame);
    setSelectionBehavior(SelectRows);
    setSelectionMode(SingleSelection);
    setEditTriggers(NoEditTriggers);
    setAlternatingRowColors(true);
    setShowGrid(false);
    setTabKeyNavigation(false);
    verticalHeader()->hide();
    verticalHeader()->setDefaultSectionSize(fontMetrics().height() + 7);
    horizontalHeader()->setSectionResizeMode(QHeaderView::Stretch);
    horizontalHeader()->setHighlightSections(false);
    connect(&results, &LiveResults::changed, this, &FarmTable::refresh);
    connect(this, &QTableWidget::cellClicked, this, [this](int row) {
        if (const Farm farm(session_.project()); row < std::ssize(farm.fields()) && farm.fields()[row].node)
            session_.select(farm.fields()[row].node->id);
    });
}

void FarmTable::refresh() {
    if (!isVisible())
        return;
    task_.start({}, [this, query = session_.query()](const Job& job, const auto&) {
        Warnings saidElsewhere;
        const Result<PlanContent> plan = PlanContent::of(query.during(job), saidElsewhere);
        return [this, table = plan ? plan->fieldTable() : PlanTable{}] {
            setColumnCount(int(table.headings.size()));
            setRowCount(int(table.rows.size()));
            for (int column = 0; column < columnCount(); ++column) {
                const auto itemFor = [&](const std::string& text) {
                    auto* made = new QTableWidgetItem(toQString(text));
                    made->setTextAlignment((column < table.textColumns ? Qt::AlignLeft : Qt::AlignRight) |
                                           Qt::AlignVCenter);
                    return made;
                };
                setHorizontalHeaderItem(column, itemFor(table.headings[column]));
                for (int row = 0; row < rowCount(); ++row)
                    setItem(row, column, itemFor(table.rows[row][column]));
                QFont bold = font();
                bold.setBold(true);
                item(rowCount() - 1, column)->setFont(bold);
            }
        };
    });
}

} // namespace tilth
