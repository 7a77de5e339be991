#include "readings/ThinningPanel.h"

#include "base/Text.h"
#include "common/LineChart.h"
#include "common/Strings.h"
#include "common/Theme.h"
#include "exporters/ReadingsExport.h"
#include "importers/ReadingsImport.h"
#include "project/Logs.h"
#include "readings/ReadingsPanel.h"
#include "session/Session.h"

#include <QBoxLayout>
#include <QFileDialog>
#include <QLabel>
#include <QPushButton>
#include <QSpinBox>

namespace tilth {

ThinningPanel::ThinningPanel(Session& session)
    : session_(session),
      chart_(new LineChart({})),
      count_(new QSpinBox),
      verdict_(makeTextLabel()),
      select_(new QPushButton(tr("Select"))),
      apply_(new QPushButton(tr("Remove the rest"))) {
    auto* estimate = new QPushButton(tr("Estimate from a file…"));
    estimate->setToolTip(tr("Takes readings of a few probes, and writes the mean and every other probe with "
                            "their 90% intervals"));
    count_->setObjectName("keep-count");
    count_->setAccessibleName(tr("Probes to keep"));
    count_->setPrefix(tr("Keep "));
    count_->setRange(1, 48);
    count_->setValue(6);
    apply_->setObjectName("thin");
    apply_->setToolTip(tr("Their readings stay, so that they can be estimated"));
    verdict_->setAlignment(Qt::AlignTop);
    verdict_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
    auto* bar = new QHBoxLayout;
    for (QWidget* part : std::initializer_list<QWidget*>{count_, select_, apply_, estimate})
        bar->addWidget(part);
    auto* right = new QVBoxLayout;
    right->addLayout(bar);
    right->addWidget(verdict_, 1);
    auto* row = new QHBoxLayout(this);
    row->setContentsMargins(2, 2, 2, 2);
    row->addWidget(chart_, 1);
    row->addLayout(right);

    connect(count_, &QSpinBox::valueChanged, this, &ThinningPanel::present);
    connect(select_, &QPushButton::clicked, this, [this] {
        std::vector<Id> ids;
        for (const int column : std::span(found_->thinning.ranking).first(count_->value()))
            if (const Node* node =
                    sensorNamed(session_.project(), found_->history.table.probes[column]->name))
                ids.push_back(node->id);
        session_.select(ids);
    });
    connect(apply_, &QPushButton::clicked, this, [this] {
        const auto others =
            found_->history.namesBesides(std::span(found_->thinning.ranking).first(count_->value()));
        session_.edit(tr("Keep fewer probes"),
                      [&](const Project& project) { return withoutSensors(project, others); });
    });
    connect(estimate, &QPushButton::clicked, this, [this] {
        const QString from = chooseTable(session_, tr("Readings of the probes that remain"), this);
        if (const QString to = from.isEmpty()
                                   ? from
                                   : QFileDialog::getSaveFileName(this, tr("Write the estimates"),
                                                                  QFileInfo(from).path() + "/estimates.csv",
                                                                  tr("Table (*.csv)"));
            !to.isEmpty())
            writeEstimates(from, to);
    });
    connect(&session, &Session::projectChanged, this, &ThinningPanel::evaluate);
}

void ThinningPanel::evaluate() {
    if (!isVisible())
        return;
    found_ = Error{tr("Working…").toStdString()};
    present();
    task_.start({}, [this, query = session_.query()](const Job& job, const auto&) {
        const auto find = [&]() -> Result<Found> {
            Found found;
            TILTH_TRY(found.history, DepthHistory::of(query.during(job), std::nullopt, found.warnings));
            TILTH_TRY(found.thinning, thin(found.history.table, 48, found.history.fields, job));
            return found.thinning.ranking.empty()
                       ? fail("no standing probe has {} days of sound readings", FieldModel::leastDays)
                       : Result<Found>(found);
        };
        return [this, found = find()] {
            found_ = found;
            if (found_)
                count_->setMaximum(int(found_->thinning.ranking.size()));
            present();
        };
    });
}

void ThinningPanel::present() {
    for (QWidget* part : std::initializer_list<QWidget*>{count_, select_, apply_})
        part->setEnabled(bool(found_));
    if (!found_) {
        chart_->setLines({}, {});
        verdict_->setText(asSentence(toQString(found_.error().message)));
        return;
    }
    const std::vector<ThinningError>& curve = found_->thinning.curve;
    std::array<QPolygonF, 2> lines;
    for (const ThinningError& step :
         std::span(curve).first(std::min<size_t>(curve.size(), std::max(count_->value(), 20))))
        if (!std::isnan(step.error)) {
            lines[0] << QPointF(step.count, step.error);
            lines[1] << QPointF(step.count, step.randomError);
        }
    chart_->setCursorAt(count_->value());
    chart_->setLines({{tr("Error, chosen"), palette().link().color(), lines[0]},
                      {tr("at random"), QColor(0xd98a00), lines[1]}},
                     tr("kept"));
    std::vector<std::string> names;
    for (const int column : std::span(found_->thinning.ranking).first(count_->value()))
        names.push_back(found_->history.table.probes[column]->name);
    const ThinningError& step = curve[count_->value() - 1];
    QString text =
        tr("%1.\nIn months that were held back, so many told the mean of all %2 at %3 within %4 (RMSE); "
           "random probes had %5. Expect more under other crops.")
            .arg(toQString(someOf(names, 12)), QString::number(found_->history.table.probes.size()),
                 toQString(session_.project().onlyOrUsual<Handover>().measures().depthsText(
                     formatNumber(found_->history.gauge.depth()))),
                 QString::number(step.error, 'f', 3), QString::number(step.randomError, 'f', 3));
    for (const std::string& warning : found_->warnings)
        text += "\n⚠ " + capitalised(toQString(warning)) + '.';
    verdict_->setText(text);
    verdict_->setToolTip(plainTip(text));
}

void ThinningPanel::writeEstimates(const QString& from, const QString& to) {
    session_.startJob(tr("Estimate"), [=, this](const Query& query, const Session::Show&) {
        Warnings warnings;
        const auto write = [&]() -> Result<QString> {
            TILTH_TRY(const DepthHistory history, DepthHistory::of(query, std::nullopt, warnings));
            TILTH_TRY(const auto others, readLogs(query.project, toPath(from), {}, query.job, warnings));
            TILTH_TRY(const auto days, estimateFrom(history, others, warnings).at(from.toStdString()));
            OutputSet output;
            TILTH_CHECK(output.add(toPath(to), estimatesAsCsv(history, days)));
            TILTH_CHECK(output.commit());
            const Estimate last = days.back().mean;
            return tr("Wrote %1. On %2 the mean was %3, between %4 and %5.")
                .arg(to, toQString(formatDate(days.back().date)), QString::number(last.value, 'f', 3),
                     QString::number(last.low, 'f', 3), QString::number(last.high, 'f', 3));
        };
        const Result<QString> said = write();
        return [this, said, warnings] {
            emit session_.notice(said ? *said : toQString(said.error().message), !said);
            session_.notifyAll(warnings);
        };
    });
}

} // namespace tilth
