#include "sensors/SeasonPanel.h"

#include "common/Actions.h"
#include "common/Strings.h"
#include "common/Theme.h"
#include "evaluation/SoilSeason.h"
#include "importers/WeatherImport.h"
#include "operations/Planning.h"
#include "project/Edits.h"
#include "readings/ReadingsPanel.h"

#include <QAction>
#include <QDialog>
#include <QFileInfo>
#include <QGridLayout>
#include <QHeaderView>
#include <QToolBar>

namespace tilth {

namespace {

QStringList errorRow(const QString& name, const RebuildErrors& errors) {
    return {name, QString::number(errors.inverseDistance, 'f', 4), QString::number(errors.kriging, 'f', 4),
            QString::number(errors.mean, 'f', 4)};
}

} // namespace

SeasonPanel::SeasonPanel(Session& session, LiveResults& results)
    : session_(session),
      results_(results),
      days_(new QSlider(Qt::Horizontal)),
      date_(new QLabel),
      moisture_(new LineChart(tr("Press Play for a generated year, or load a weather file."))),
      temperature_(new LineChart({})) {
    auto* bar = new QToolBar;
    bar->setIconSize({16, 16});
    play_ = addNamedAction(*bar, "play-season", tr("Play the season"), Qt::Key_Space,
                           [this] { setPlaying(!ticks_.isActive()); });
    days_->setObjectName("day");
    days_->setAccessibleName(tr("Day"));
    days_->setRange(0, 364);
    date_->setMinimumWidth(fontMetrics().horizontalAdvance(" 0000-00-00 "));
    bar->addWidget(days_);
    bar->addWidget(date_);
    const auto addButton = [&](const char* name, const QString& text, const std::function<void()>& run) {
        bar->addAction(text, this, run)->setObjectName(name);
    };
    const auto withFile = [this](const QString& title, FileKind kind) {
        if (const QString file = chooseTable(session_, title, this); !file.isEmpty())
            emit session_.tableChosen(file, kind);
    };
    addButton("load-weather", tr("Weather file…"), [=] { withFile(tr("Weather"), FileKind::Weather); });
    addButton("edit-soil", tr("Soil and crop"), [this] { editNode(Soil{}); });
    addButton("compare", tr("Compare layouts"), [this] { compare(); });
    addButton("measured", tr("Measured…"), [=] { withFile(tr("Measured readings"), FileKind::Compared); });

    auto* grid = new QGridLayout(this);
    grid->setContentsMargins(0, 0, 0, 0);
    grid->setSpacing(2);
    grid->addWidget(bar, 0, 0, 1, 2);
    grid->addWidget(moisture_, 1, 0);
    grid->addWidget(temperature_, 1, 1);
    grid->setRowStretch(1, 1);

    ticks_.setInterval(60);
    connect(&ticks_, &QTimer::timeout, this, [this] {
        if (results_.isCurrent())
            showDay((days_->value() + 2) % (days_->maximum() + 1));
    });
    connect(days_, &QSlider::valueChanged, this, &SeasonPanel::showDay);
    connect(&session, &Session::selectionChanged, this, &SeasonPanel::refresh);
    connect(&results, &LiveResults::changed, this, &SeasonPanel::refresh);
    setPlaying(false);
}

void SeasonPanel::showDay(int day) {
    days_->setValue(day);
    Display display = results_.display();
    display.sensors.day = day;
    if (!display.sensors.map || !display.sensors.map->isOfSeason)
        display.sensors.map = findMap("moisture");
    results_.setDisplay(display);
}

void SeasonPanel::setPlaying(bool playing) {
    if (playing)
        ticks_.start();
    else
        ticks_.stop();
    play_->setIcon(themedIcon(playing ? "pause" : "play"));
}

void SeasonPanel::editNode(const Settings& first) {
    if (session_.project().only(first.kind()) ||
        session_.edit(tr("Add %1").arg(translated(first.kind().label)),
                      [&](const Project& project) { return setOnly(project, first); }))
        session_.select(session_.project().only(first.kind())->id);
}

void SeasonPanel::loadWeather(const QString& file, const TableOptions& tables) {
    session_.editInBackground(
        tr("Load weather"),
        [path = toPath(file), tables](const Query& query, const Session::Show&, Warnings& warnings) {
            // Beside readings, the past is worth keeping.
            if (query.project.only<ProbeLog>() && query.terrain)
                return extendWeather(query, path, tables, warnings);
            return importWeather(query, path, tables, false, warnings);
        },
        [this] {
            if (!session_.project().only<ProbeLog>()) // What was measured stays on the map.
                showDay(0);
        });
}

void SeasonPanel::compare() {
    showDay(days_->value());
    session_.startJob(tr("Compare layouts"), [this](const Query& query, const Session::Show&) {
        const auto season = seasonOf(query.silent());
        return [this, layouts = season ? compareLayouts(query, **season) : season.error()] {
            QList<QStringList> rows{
                {tr("Layout"), tr("Inverse distance"), tr("Kriging"), tr("Sensors' mean")}};
            for (const JudgedLayout& layout : layouts ? *layouts : std::vector<JudgedLayout>{})
                rows << errorRow(capitalised(toQString(layout.name)), layout.errors);
            if (layouts)
                showTable(tr("Layouts compared"),
                          tr("The error (RMSE) of the simulated moisture, rebuilt from the same number of "
                             "sensors. Less is better."),
                          rows);
            else
                emit session_.notice(toQString(layouts.error().message), true);
        };
    });
}

void SeasonPanel::compareWithMeasured(const QString& file, const TableOptions& tables) {
    session_.startJob(tr("Compare with readings"), [this, path = toPath(file), tables](const Query& query,
                                                                                       const Session::Show&) {
        Warnings warnings;
        const auto season = seasonOf(query);
        const auto fits =
            season ? fitToFiles(query.project, **season, {path}, tables, warnings) : season.error();
        return [this, fits, warnings] {
            if (!fits) {
                emit session_.notice(toQString(fits.error().message), true);
                return;
            }
            QStringList notes;
            QList<QStringList> rows{
                {tr("Leave one out"), tr("Inverse distance"), tr("Kriging"), tr("Others' mean")}};
            for (const auto& [what, fit] : *fits) {
                notes << tr("Over %1 readings of %2, the simulation has a bias of %3 and an RMSE of %4. "
                            "A constant guess has %5.")
                             .arg(fit.count)
                             .arg(toQString(what))
                             .arg(fit.bias, 0, 'f', 4)
                             .arg(fit.error, 0, 'f', 4)
                             .arg(fit.constantError, 0, 'f', 4);
                if (!std::isnan(fit.leaveOneOut.mean))
                    rows << errorRow(capitalised(toQString(what)), fit.leaveOneOut);
            }
            for (const std::string& warning : warnings)
                notes << "⚠ " + toQString(warning) + '.';
            showTable(tr("Against measured readings"), notes.join('\n'), rows);
            session_.notifyAll(warnings);
        };
    });
}

void SeasonPanel::showTable(const QString& title, const QString& note, const QList<QStringList>& rows) {
    auto* dialog = new QDialog(this);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setWindowTitle(title);
    auto* grid = new QGridLayout(dialog);
    grid->setHorizontalSpacing(24);
    grid->addWidget(makeTextLabel(note), 0, 0, 1, 4);
    for (int row = 0; row < rows.size(); ++row)
        for (int column = 0; column < 4; ++column) {
            QLabel* cell = row == 0 ? makeHeading(rows[row][column]) : makeTextLabel(rows[row][column]);
            cell->setWordWrap(false);
            grid->addWidget(cell, row + 1, column, column == 0 ? Qt::AlignLeft : Qt::AlignRight);
        }
    dialog->show();
}

void SeasonPanel::refresh() {
    if (!isVisible())
        return;
    const Season* season = results_.latest().season.get();
    const Node* sensor =
        session_.selected() && session_.selected()->as<Sensor>() ? session_.selected() : nullptr;
    std::array<QPolygonF, 2> lines;
    for (size_t day = 0; season && day < season->days.size(); day += season->days.size() / 1000 + 1) {
        const Season::Reading read =
            sensor ? season->reading(day, sensor->name, sensor->as<Sensor>()->position())
                   : Season::Reading{season->soil.capacity -
                                         season->days[day].depletion / (1000 * season->soil.roots),
                                     season->days[day].warmth.x};
        lines[0] << QPointF(double(day), read.moisture);
        lines[1] << QPointF(double(day), read.temperature);
    }
    const QString whose = sensor ? toQString(sensor->name) : tr("the field");
    moisture_->setLines({{tr("Simulated moisture, %1").arg(whose), palette().link().color(), lines[0]}},
                        tr("days"));
    temperature_->setLines({{tr("Simulated °C, %1").arg(whose), QColor(0xd98a00), lines[1]}}, tr("days"));
    if (!season)
        return;
    days_->setMaximum(int(season->days.size()) - 1);
    date_->setText(' ' + toQString(formatDate(season->dateOf(days_->value()))));
    date_->setToolTip(tr("Reference evapotranspiration by %1").arg(toQString(season->method)));
    for (LineChart* chart : {moisture_, temperature_})
        chart->setCursorAt(days_->value());
}

} // namespace tilth
