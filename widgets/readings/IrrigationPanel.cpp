#include "readings/IrrigationPanel.h"

#include "base/Text.h"
#include "common/Strings.h"
#include "common/Theme.h"
#include "exporters/WeekPage.h"
#include "importers/WeatherImport.h"
#include "project/Edits.h"
#include "readings/ChartView.h"
#include "readings/ReadingsPanel.h"
#include "session/Session.h"

#include <QComboBox>
#include <QDateEdit>
#include <QDialogButtonBox>
#include <QDir>
#include <QDoubleSpinBox>
#include <QFileDialog>
#include <QFormLayout>
#include <QHeaderView>
#include <QLabel>
#include <QPushButton>
#include <QRegularExpression>
#include <QTreeWidget>

namespace tilth {

IrrigationPanel::IrrigationPanel(Session& session)
    : session_(session), table_(new QTreeWidget), chart_(new ChartView), note_(makeHintLabel()) {
    table_->setObjectName("advice");
    table_->setAccessibleName(tr("When to irrigate"));
    table_->setRootIsDecorated(false);
    table_->setHeaderLabels({tr("Field"), tr("Irrigate by"), tr("Range"), tr("Amount")});
    table_->header()->setSectionResizeMode(QHeaderView::ResizeToContents);
    table_->setFixedWidth(24 * fontMetrics().height());
    note_->setWordWrap(false);
    note_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    auto* bar = new QHBoxLayout;
    const auto addButton = [&](const QString& text, const std::function<void()>& run) {
        auto* button = new QPushButton(text);
        connect(button, &QPushButton::clicked, this, run);
        bar->addWidget(button);
    };
    addButton(tr("Forecast file…"), [this] {
        if (const QString file = chooseTable(session_, tr("The weather of the coming days"), this);
            !file.isEmpty())
            useForecast(file);
    });
    addButton(tr("Log irrigation…"), [this] { logIrrigation(); });
    addButton(tr("Weekly report…"), [this] {
        if (const QString file = QFileDialog::getSaveFileName(
                this, tr("Weekly report"), QFileInfo(session_.file()).dir().filePath("week.html"),
                tr("Web page (*.html)"));
            !file.isEmpty())
            writeWeek(file.endsWith(".html") ? file : file + ".html");
    });
    bar->addWidget(note_, 1);
    auto* row = new QHBoxLayout;
    row->addWidget(table_);
    row->addWidget(chart_, 1);
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins(2, 2, 2, 2);
    column->addLayout(bar);
    column->addLayout(row, 1);

    connect(table_, &QTreeWidget::itemClicked, this, [this](const QTreeWidgetItem* item) {
        for (const Node* node : session_.project().named(item->text(0).toStdString()))
            if (node->as<Field>())
                session_.select(node->id);
    });
    connect(&session, &Session::replaced, this, [this] { coming_.reset(); });
    connect(&session, &Session::projectChanged, this, &IrrigationPanel::evaluate);
    connect(&session, &Session::selectionChanged, this, &IrrigationPanel::present);
}

void IrrigationPanel::useForecast(const QString& file) {
    session_.startJob(tr("Read the forecast"), [=, this](const Query& query, const Session::Show&) {
        Warnings warnings;
        const Result<Weather> weather = query.terrain
                                            ? readStationWeather(query, toPath(file), {}, false, warnings)
                                            : query.needTerrain().error();
        return [=, this] {
            if (weather)
                coming_ = *weather;
            else
                emit session_.notice(toQString(weather.error().message), true);
            session_.notifyAll(warnings);
            evaluate();
        };
    });
}

void IrrigationPanel::writeWeek(const QString& file) {
    session_.startJob(tr("Write the report"), [this, file, coming = coming_](const Query& query,
                                                                             const Session::Show&) {
        return [this, file,
                report = exportProject(query, {.file = toPath(file), .what = "week", .weather = coming})] {
            emit session_.notice(report ? tr("Wrote %1").arg(file) : toQString(report.error().message),
                                 !report);
        };
    });
}

void IrrigationPanel::evaluate() {
    if (!isVisible())
        return;
    task_.start({}, [this, query = session_.query(), coming = coming_](const Job& job, const auto&) {
        Warnings warnings;
        const auto fitted = soilsOf(query.during(job), coming);
        const Result<Forecast> forecast = fitted ? (*fitted)->forecast(14, warnings) : fitted.error();
        return [=, this] {
            fitted_ = fitted ? *fitted : Derived<FittedSoils>{};
            forecast_ = forecast;
            table_->clear();
            for (const auto& cells :
                 forecast_
                     ? adviceTable(*forecast_, session_.project().onlyOrUsual<Handover>().measures()).rows
                     : PlanTable{}.rows)
                new QTreeWidgetItem(table_, {toQString(cells[0]), toQString(cells[1]), toQString(cells[2]),
                                             toQString(cells[3])});
            QStringList lines{translated(adviceCaveat)};
            for (const std::string& warning : warnings)
                lines << "⚠ " + capitalised(toQString(warning)) + '.';
            note_->setText(!forecast_
                               ? QString()
                               : tr("From %1, by %2. Not validated.%3")
                                     .arg(toQString(formatDate(forecast_->start)),
                                          forecast_->knownDays < forecast_->days ? tr("past years")
                                                                                 : tr("given weather"),
                                          warnings.empty() ? "" : tr(" ⚠ Notes: %1").arg(warnings.size())));
            note_->setToolTip(plainTip(lines.join('\n')));
            present();
        };
    });
}

void IrrigationPanel::present() {
    if (!forecast_) {
        chart_->setMessage(
            asSentence(toQString(forecast_.error().message))
                .replace(QRegularExpression("give a file with --weather.*"), tr("choose a forecast file.")));
        return;
    }
    const FarmRecord& record = *fitted_->record;
    const Gauge gauge =
        *record.gaugeNear(Quantity::Moisture, session_.project().onlyOrUsual<Readings>().depth);
    ReadingsChart chart = ReadingsChart::of(*fitted_, probesOfSelection(session_, *fitted_), gauge,
                                            record.last - std::chrono::days(27), &*forecast_);
    std::erase_if(chart.lines, [&](const ReadingsChart::Line& line) { return line.gauge != gauge; });
    chart.measures = session_.project().onlyOrUsual<Handover>().measures();
    chart_->setChart(std::move(chart));
}

void IrrigationPanel::logIrrigation() {
    if (!session_.project().only<Field>()) {
        emit session_.notice(tr("Irrigation is logged by field, so draw or import one first."), true);
        return;
    }
    auto* dialog = new QDialog(this);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setWindowTitle(tr("Log irrigation"));
    auto* fields = new QComboBox;
    for (const Node* node : session_.project().all(Field::kind())) {
        fields->addItem(toQString(node->name), QVariant::fromValue(qulonglong(node->id)));
        if (node == session_.selected())
            fields->setCurrentIndex(fields->count() - 1);
    }
    auto* day = new QDateEdit(
        fitted_ ? QDate::fromString(toQString(formatDate(fitted_->record->last)), Qt::ISODate).addDays(1)
                : QDate::currentDate());
    day->setDisplayFormat("yyyy-MM-dd");
    day->setCalendarPopup(true);
    const double perUnit = session_.project().onlyOrUsual<Handover>().measures().isUs ? 25.4 : 1;
    auto* amount = new QDoubleSpinBox;
    amount->setRange(0, 500 / perUnit);
    amount->setValue(25 / perUnit);
    amount->setSuffix(perUnit > 1 ? " in" : " mm");
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Ok | QDialogButtonBox::Cancel);
    auto* form = new QFormLayout(dialog);
    form->addRow(tr("&Field"), fields);
    form->addRow(tr("&Day"), day);
    form->addRow(tr("&Amount"), amount);
    form->addRow(buttons);
    connect(buttons, &QDialogButtonBox::accepted, dialog, &QDialog::accept);
    connect(buttons, &QDialogButtonBox::rejected, dialog, &QDialog::reject);
    connect(dialog, &QDialog::accepted, this, [=, this] {
        session_.edit(tr("Log irrigation"), [&](const Project& project) -> Result<Project> {
            const Node* node = project.find(Id(fields->currentData().toULongLong()));
            if (!node)
                return fail("that field is gone");
            Field field = *node->as<Field>();
            field.irrigated +=
                fmt::format("{}{} {:.4g}", field.irrigated.empty() ? "" : "; ",
                            day->date().toString(Qt::ISODate).toStdString(), amount->value() * perUnit);
            return setSettings(project, node->id, field);
        });
    });
    dialog->open();
}

} // namespace tilth
