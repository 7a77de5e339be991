#include "readings/ReadingsPanel.h"

#include "base/Text.h"
#include "common/Strings.h"
#include "common/Theme.h"
#include "exporters/WeekPage.h"
#include "importers/ReadingsImport.h"
#include "project/Edits.h"
#include "project/Logs.h"
#include "readings/ChartView.h"
#include "sensors/Field.h"
#include "session/LiveResults.h"
#include "session/Session.h"

#include <QBoxLayout>
#include <QComboBox>
#include <QFileDialog>
#include <QLabel>
#include <QListWidget>
#include <QPushButton>
#include <QSlider>
#include <numeric>
#include <ranges>

namespace tilth {

std::vector<int> probesOfSelection(const Session& session, const FittedSoils& fitted) {
    const std::vector<CheckedProbe>& probes = fitted.record->probes;
    if (const Node* node = session.selected()) {
        const auto probe = std::ranges::find(
            probes, node->as<ProbeLog>() ? node->as<ProbeLog>()->sensor : node->name, &CheckedProbe::name);
        if (probe != probes.end())
            return {int(probe - probes.begin())};
        if (const auto field = std::ranges::find(fitted.fields, node->name, &ProbedField::name);
            field != fitted.fields.end() && node->as<Field>())
            return field->probes;
    }
    std::vector<int> all(probes.size());
    std::iota(all.begin(), all.end(), 0);
    return all;
}

QString chooseTable(const Session& session, const QString& title, QWidget* window) {
    return QFileDialog::getOpenFileName(
        window, title, QFileInfo(session.file()).path(),
        QObject::tr("Tables (*.csv *.tsv *.txt *.dat *.xlsx *.xls *.ods *.zip *.gz);;All files (*)"));
}

ReadingsPanel::ReadingsPanel(Session& session, LiveResults& results)
    : session_(session),
      results_(results),
      gauges_(new QComboBox),
      span_(new QComboBox),
      days_(new QSlider(Qt::Horizontal)),
      date_(new QLabel),
      title_(makeHeading()),
      chart_(new ChartView),
      list_(new QListWidget),
      overrule_(new QPushButton) {
    auto* add = new QPushButton(tr("Import…"));
    gauges_->setAccessibleName(tr("Quantity and depth"));
    gauges_->setSizeAdjustPolicy(QComboBox::AdjustToContents);
    span_->setAccessibleName(tr("Days shown"));
    for (const auto& [text, days] : {std::pair{tr("All"), 100'000}, {tr("90 days"), 90}, {tr("28 days"), 28}})
        span_->addItem(text, days);
    days_->setObjectName("measured-day");
    days_->setAccessibleName(tr("Day on the map"));
    list_->setObjectName("flags");
    list_->setAccessibleName(tr("Visits and flags"));
    list_->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    list_->setWordWrap(true);
    list_->setAlternatingRowColors(true);
    overrule_->setObjectName("overrule");
    title_->setWordWrap(false);
    auto* side = new QWidget;
    side->setFixedWidth(19 * fontMetrics().height());
    auto* right = new QVBoxLayout(side);
    right->setContentsMargins(0, 0, 0, 0);
    auto* head = new QHBoxLayout;
    head->addWidget(title_, 1);
    head->addWidget(overrule_);
    right->addLayout(head);
    right->addWidget(list_);
    auto* bar = new QHBoxLayout;
    for (QWidget* part : std::initializer_list<QWidget*>{add, gauges_, span_, days_, date_})
        bar->addWidget(part, part == days_);
    auto* left = new QVBoxLayout;
    left->addLayout(bar);
    left->addWidget(chart_, 1);
    auto* row = new QHBoxLayout(this);
    row->setContentsMargins(2, 2, 2, 2);
    row->addLayout(left, 1);
    row->addSpacing(8);
    row->addWidget(side);

    connect(add, &QPushButton::clicked, this, [this] {
        if (const QString file = chooseTable(session_, tr("Readings"), this); !file.isEmpty())
            emit session_.tableChosen(file, FileKind::Readings);
    });
    connect(gauges_, &QComboBox::activated, this, [this] {
        if (const Readings shown{focus().depth()};
            shown.depth != session_.project().onlyOrUsual<Readings>().depth)
            session_.edit(tr("Show another depth"),
                          [&](const Project& project) { return setOnly(project, shown); });
        present();
    });
    connect(span_, &QComboBox::activated, this, &ReadingsPanel::present);
    connect(days_, &QSlider::valueChanged, this, &ReadingsPanel::showDay);
    connect(chart_, &ChartView::dayPicked, this,
            [this](Date day) { showDay(int((day - fitted_->record->first).count())); });
    connect(list_, &QListWidget::currentRowChanged, this, [this](int chosen) {
        const std::optional<Ruling> ruling =
            size_t(chosen) < listed_.size() ? listed_[chosen].second : std::nullopt;
        overrule_->setEnabled(ruling.has_value());
        overrule_->setText(ruling && !ruling->accepts ? tr("Distrust") : tr("Trust"));
    });
    connect(list_, &QListWidget::itemClicked, this, [this] {
        if (const auto& [name, ruling] = listed_[list_->currentRow()];
            !overrule_->isVisible() && sensorNamed(session_.project(), name))
            session_.select(sensorNamed(session_.project(), name)->id);
    });
    connect(overrule_, &QPushButton::clicked, this, &ReadingsPanel::overrule);
    connect(&session, &Session::projectChanged, this, &ReadingsPanel::evaluate);
    connect(&session, &Session::selectionChanged, this, &ReadingsPanel::present, Qt::QueuedConnection);
    present();
}

void ReadingsPanel::import(const QString& file, const TableOptions& tables) {
    const auto tally = std::make_shared<Merged>();
    session_.editInBackground(
        tr("Import readings"),
        [path = toPath(file), tables, tally](const Query& query, const Session::Show&, Warnings& warnings) {
            return importReadings(query.project, path, tables, *tally, query.job, warnings);
        },
        [this, tally] {
            if (const Node* holder = session_.project().only(Readings::kind()))
                session_.select(holder->id);
            emit session_.notice(
                tr("Added %L1 readings; %L2 were there already. Sensors with readings are locked in place.")
                    .arg(tally->added)
                    .arg(tally->known),
                false);
        });
}

void ReadingsPanel::evaluate() {
    if (!isVisible())
        return;
    task_.start({}, [this, query = session_.query()](const Job& job, const auto&) {
        return [this, fitted = soilsOf(query.during(job))] {
            const bool isLonger = fitted && (!fitted_ || fitted_->record->last != (*fitted)->record->last);
            fitted_ = fitted ? *fitted : Derived<FittedSoils>{};
            if (isLonger) {
                const QSignalBlocker quiet(days_);
                days_->setMaximum(int((fitted_->record->last - fitted_->record->first).count()));
                days_->setValue(days_->maximum());
            }
            present();
            if (!fitted && session_.project().only<ProbeLog>())
                chart_->setMessage(asSentence(toQString(fitted.error().message)));
        };
    });
}

Gauge ReadingsPanel::focus() const {
    const QPoint chosen = gauges_->currentData().toPoint();
    return {Quantity(chosen.x()), chosen.y()};
}

void ReadingsPanel::present() {
    for (QWidget* part : std::initializer_list<QWidget*>{gauges_, span_, days_, date_, list_->parentWidget()})
        part->setEnabled(bool(fitted_));
    if (!fitted_) {
        chart_->setMessage(
            tr("Import what your probes have measured, such as a table of id, date, depth_m and moisture."));
        date_->clear();
        listFlags(nullptr);
        return;
    }
    const FarmRecord& record = *fitted_->record;
    const Measures measures = session_.project().onlyOrUsual<Handover>().measures();
    const Quantity before = focus().quantity;
    gauges_->clear();
    for (const auto& [quantity, name] : {std::pair{Quantity::Moisture, tr("Moisture")},
                                         {Quantity::Temperature, tr("°C")},
                                         {Quantity::Conductivity, tr("dS/m")}})
        for (const Gauge gauge : record.gauges(quantity)) {
            gauges_->addItem(name + ", " + toQString(measures.depthsText(formatNumber(gauge.depth()))),
                             QPoint(int(quantity), gauge.millimetres));
            if (gauge == record.gaugeNear(before, session_.project().onlyOrUsual<Readings>().depth))
                gauges_->setCurrentIndex(gauges_->count() - 1);
        }
    const std::vector<int> probes = probesOfSelection(session_, *fitted_);
    ReadingsChart chart = ReadingsChart::of(
        *fitted_, probes, focus(),
        std::max(record.first, record.last - std::chrono::days(span_->currentData().toInt() - 1)), nullptr);
    chart.measures = measures;
    chart_->setChart(std::move(chart));
    chart_->setToolTip(
        probes.size() == 1
            ? plainTip(toQString(record.probes[probes[0]].name))
            : tr("The mean of %1 probes. Select a sensor or a field to see its own.").arg(probes.size()));
    date_->setText(toQString(formatDate(record.first + std::chrono::days(days_->value()))));
    listFlags(probes.size() == 1 ? &record.probes[probes[0]] : nullptr);
}

void ReadingsPanel::listFlags(const CheckedProbe* probe) {
    list_->clear();
    listed_.clear();
    overrule_->setVisible(probe != nullptr);
    overrule_->setEnabled(false);
    overrule_->setText(tr("Trust"));
    const auto add = [this](const std::string& name, std::optional<Ruling> ruling, const QString& text,
                            const std::string& detail) {
        listed_.emplace_back(name, ruling);
        (new QListWidgetItem(text, list_))
            ->setToolTip(plainTip(text + '\n' + capitalised(toQString(detail))));
    };
    if (const CheckedSeries* series = probe ? probe->find(focus()) : nullptr)
        for (const Flag& flag : series->flags | std::views::reverse)
            add(probe->name,
                flag.count > 0 ? std::optional(Ruling{!flag.isOverruled, series->gauge, flag.from, flag.to})
                               : std::nullopt,
                tr("%1 %2, %3 d%4")
                    .arg(toQString(formatDate(flag.from)), translated(nameOf(flag.fault)))
                    .arg((flag.to - flag.from).count() + 1)
                    .arg(flag.isOverruled ? tr(", trusted") : ""),
                flag.detail);
    for (const Visit& visit : fitted_ && !probe ? fitted_->record->visits() : std::vector<Visit>())
        add(visit.probe->name, std::nullopt,
            toQString(visit.probe->name + ": " +
                      describeVisit(visit, session_.project().onlyOrUsual<Handover>().measures())),
            visit.detail);
    title_->setText(probe                        ? tr("Flags of %1").arg(toQString(probe->name))
                    : fitted_ && listed_.empty() ? tr("No probe needs a visit")
                                                 : tr("Probes that need a visit"));
}

void ReadingsPanel::overrule() {
    const auto chosen = listed_[list_->currentRow()];
    session_.edit(tr("Overrule a flag"),
                  [&](const Project& project) { return withRuling(project, chosen.first, *chosen.second); });
}

void ReadingsPanel::showDay(int day) {
    if (!fitted_)
        return;
    const QSignalBlocker quiet(days_);
    days_->setValue(day);
    chart_->setDay(fitted_->record->first + std::chrono::days(day));
    date_->setText(toQString(formatDate(fitted_->record->first + std::chrono::days(day))));
    Display display = results_.display();
    display.sensors.day = day;
    if (!display.sensors.map || !display.sensors.map->isOfReadings)
        display.sensors.map = findMap("measured");
    results_.setDisplay(display);
}

} // namespace tilth
