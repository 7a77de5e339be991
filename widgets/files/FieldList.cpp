#include "files/FieldList.h"

#include "common/Strings.h"
#include "files/MapThumbnail.h"

#include <QHeaderView>

namespace tilth {
namespace {

enum FieldColumn { NameColumn, AreaColumn, IdColumn };

class FieldItem : public QTreeWidgetItem {
public:
    explicit FieldItem(FieldChoice field) : field_(std::move(field)) {}

    QVariant data(int column, int role) const override {
        if (role == Qt::DisplayRole)
            return column == AreaColumn ? QString::number(field_.hectares, 'f', field_.hectares < 0.1 ? 3 : 2)
                                        : toQString(column == IdColumn ? field_.id : field_.name);
        if (role == Qt::TextAlignmentRole && column != NameColumn)
            return int(Qt::AlignRight | Qt::AlignVCenter);
        // Drawn only when it is seen, since a file may hold a whole country's fields.
        if (role == Qt::DecorationRole && column == NameColumn)
            return QIcon(QPixmap::fromImage(outlineThumbnail(field_.outline, 64, QColor(0x8fb85a))));
        return {};
    }

    bool operator<(const QTreeWidgetItem& other) const override {
        const int column = treeWidget()->sortColumn();
        bool isNumber = false;
        const double number = text(column).toDouble(&isNumber);
        return isNumber ? number < other.text(column).toDouble()
                        : QString::localeAwareCompare(text(column), other.text(column)) < 0;
    }

    const Region& outline() const { return field_.outline; }

private:
    FieldChoice field_;
};

} // namespace

FieldList::FieldList() {
    setHeaderLabels({tr("Field"), tr("Hectares"), tr("Id")});
    setRootIsDecorated(false);
    setSelectionMode(ExtendedSelection);
    setUniformRowHeights(true);
    setIconSize({30, 30});
    setMinimumHeight(150);
    header()->setStretchLastSection(false);
    header()->setSectionResizeMode(NameColumn, QHeaderView::Stretch);
    header()->resizeSection(AreaColumn, 80);
    header()->resizeSection(IdColumn, 70);
    sortByColumn(IdColumn, Qt::AscendingOrder);
    setSortingEnabled(true);
    hide();
}

void FieldList::setFields(const std::vector<FieldChoice>& fields) {
    const QSignalBlocker quiet(this);
    clear();
    QList<QTreeWidgetItem*> rows;
    for (const FieldChoice& field : fields)
        rows << new FieldItem(field);
    addTopLevelItems(rows);
    setVisible(fields.size() > 1);
}

std::vector<std::string> FieldList::chosenIds() const {
    std::vector<std::string> ids;
    for (int row = 0; row < topLevelItemCount(); ++row)
        if (topLevelItem(row)->isSelected())
            ids.push_back(topLevelItem(row)->text(IdColumn).toStdString());
    return ids;
}

const Region& FieldList::outlineAt(int row) const {
    return static_cast<const FieldItem*>(topLevelItem(row))->outline();
}

} // namespace tilth
