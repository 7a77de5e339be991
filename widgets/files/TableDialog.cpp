#include "files/TableDialog.h"

#include "base/Text.h"
#include "common/LineChart.h"
#include "common/Strings.h"
#include "common/Theme.h"
#include "evaluation/SoilSeason.h"
#include "importers/ReadingsImport.h"
#include "importers/WeatherImport.h"
#include "io/RasterReader.h"
#include "io/Waypoints.h"
#include "project/TerrainQueries.h"
#include "session/Session.h"

#include <QCheckBox>
#include <QComboBox>
#include <QDialogButtonBox>
#include <QFileInfo>
#include <QFormLayout>
#include <QHeaderView>
#include <QLabel>
#include <QLineEdit>
#include <QPushButton>
#include <QRegularExpression>
#include <QTableWidget>

namespace tilth {

namespace {

TableKind tableKindOf(FileKind kind) {
    return kind == FileKind::Weather                                  ? TableKind::Weather
           : kind == FileKind::Readings || kind == FileKind::Compared ? TableKind::Readings
                                                                      : TableKind::Points;
}

/// What it holds, in a line.
Result<std::string> readAs(FileKind kind, const Path& file, const Query& query, const TableOptions& options,
                           Warnings& warnings) {
    if (kind == FileKind::Weather) {
        TILTH_TRY(const Weather site, weatherOf(query));
        TILTH_TRY(const StationWeather weather, readWeather(file, options, skyAt(site.latitude), warnings));
        double rain = 0;
        for (const DayWeather& day : weather.days)
            rain += day.rain;
        return fmt::format("{} from {}: {:.1f} to {:.1f} °C, and {:.0f} mm of rain",
                           counted(std::ssize(weather.days), "day"), formatDate(weather.start),
                           std::ranges::min(weather.days, {}, &DayWeather::low).low,
                           std::ranges::max(weather.days, {}, &DayWeather::high).high, rain);
    }
    if (kind == FileKind::Readings) {
        Merged tally;
        TILTH_CHECK(importReadings(query.project, file, options, tally, query.job, warnings));
        return fmt::format("{}, and {} that the scene has already",
                           counted(std::int64_t(tally.added), "new reading"),
                           withThousands(std::int64_t(tally.known)));
    }
    if (kind == FileKind::Compared) {
        TILTH_TRY(const auto rows, readMeasurements(file, options, warnings));
        return fmt::format("{} from {}", counted(std::ssize(rows), "reading"),
                           formatDate(std::ranges::min(rows, {}, &Measurement::date).date));
    }
    if (kind == FileKind::Elevation) {
        // The import dialog follows, and asks for the coordinate system and the cell size.
        TILTH_CHECK(openXyzRaster(file, {.crs = "", .tables = options, .job = query.job}, warnings));
        std::erase_if(warnings,
                      [](const std::string& warning) { return warning.find("--cell") != std::string::npos; });
        return std::string("Heights of the ground");
    }
    TILTH_TRY(const WaypointSet set,
              readWaypoints(file, kind == FileKind::Boundary || !georeferenceOf(query.project).crs.empty(),
                            options, warnings));
    return counted(std::ssize(set.points), kind == FileKind::Sensors ? "sensor" : "corner");
}

/// Here the lists take the place of the flags that a message offers.
QString withoutFlags(const std::string& message, const Path& file) {
    static const QRegularExpression advice("[;.] [^;.]*--(column|date-order).*");
    QString text = toQString(message);
    text.replace(fromPath(file) + ": ", "")
        .replace(fromPath(file) + ", ", "")
        .replace(QRegularExpression("Bring the sensors first.*"),
                 TableDialog::tr(
                     "Rename the sensors to match, or bring these in with Add > From a file > Sensors"))
        .replace(advice, TableDialog::tr("; choose in the lists above"));
    return capitalised(text.replace(QRegularExpression("(such as|with) --depths.*"),
                                    TableDialog::tr("under Depths above"))
                           .replace("--depths", TableDialog::tr("Depths"))
                           .replace(", with --sensors", "")) +
           '.';
}

} // namespace

TableDialog::TableDialog(Session& session, const QString& file, FileKind kind, QWidget* window)
    : QDialog(window),
      session_(session),
      file_(toPath(file)),
      kind_(new QComboBox),
      order_(new QComboBox),
      depths_(new QLineEdit),
      rows_(new QTableWidget(0, 4)),
      chart_(new LineChart(tr("Select a column of numbers to see it."))),
      message_(makeTextLabel()),
      remembers_(new QCheckBox(tr("&Remember my choices for files with these headings"))) {
    setWindowTitle(tr("Read %1").arg(QFileInfo(file).fileName()));
    setAttribute(Qt::WA_DeleteOnClose);
    for (const auto& [label, value] : {std::pair{tr("Weather"), FileKind::Weather},
                                       {tr("Readings of soil sensors"), FileKind::Readings},
                                       {tr("Readings to compare with the simulation"), FileKind::Compared},
                                       {tr("Places of sensors"), FileKind::Sensors},
                                       {tr("Corners of a field"), FileKind::Boundary},
                                       {tr("Heights of the ground"), FileKind::Elevation}})
        kind_->addItem(label, int(value));
    kind_->setObjectName("table-kind");
    order_->addItems({tr("From the file"), tr("Day first: 03/04 is the 3rd of April"),
                      tr("Month first: 03/04 is the 4th of March")});
    rows_->setHorizontalHeaderLabels({tr("Heading"), tr("First value"), tr("Is"), tr("Unit")});
    rows_->setAccessibleName(tr("Columns"));
    rows_->horizontalHeader()->setSectionResizeMode(QHeaderView::Stretch);
    rows_->verticalHeader()->hide();
    rows_->setWordWrap(false);
    rows_->setSelectionBehavior(QAbstractItemView::SelectRows);
    rows_->setSelectionMode(QAbstractItemView::SingleSelection);
    rows_->setEditTriggers(QAbstractItemView::NoEditTriggers);
    chart_->setFixedHeight(110);
    message_->setObjectName("table-message");
    message_->setAlignment(Qt::AlignTop);
    message_->setMinimumHeight(4 * fontMetrics().lineSpacing());
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Cancel);
    use_ = buttons->addButton(tr("&Use"), QDialogButtonBox::AcceptRole);
    use_->setObjectName("use-table");

    auto* form = new QFormLayout;
    form->addRow(tr("It &holds"), kind_);
    form->addRow(tr("&Dates"), order_);
    form->addRow(tr("De&pths"), depths_);
    depths_->setObjectName("depths");
    depths_->setPlaceholderText(tr("From the file; or in metres from left to right, such as 0.3 0.6"));
    connect(depths_, &QLineEdit::textChanged, this, [this] { read(this->kind()); });
    auto* column = new QVBoxLayout(this);
    column->addLayout(form);
    column->addWidget(rows_, 1);
    for (QWidget* part : std::initializer_list<QWidget*>{chart_, message_, remembers_, buttons})
        column->addWidget(part);
    resize(780, 640);

    connect(kind_, &QComboBox::activated, this, [this] {
        choices_.clear();
        read(this->kind());
    });
    connect(order_, &QComboBox::activated, this, [this] { read(this->kind()); });
    connect(rows_, &QTableWidget::currentCellChanged, this, &TableDialog::plot);
    connect(buttons, &QDialogButtonBox::accepted, this, &TableDialog::accept);
    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
    read(kind);
}

FileKind TableDialog::kind() const {
    return FileKind(kind_->currentData().toInt());
}

TableOptions TableDialog::options() const {
    const Result<std::vector<double>> depths = parseDepths(depths_->text().toStdString());
    return {.choices = choices_,
            .order = DateOrder(order_->currentIndex()),
            .depths = depths ? *depths : std::vector<double>()};
}

void TableDialog::read(FileKind as) {
    use_->setEnabled(false);
    task_.start({}, [this, as, file = file_, asked = options(), typed = depths_->text().toStdString(),
                     query = session_.query()](const Job& job, const auto&) {
        Preview preview{.kind = as};
        const Result<std::vector<double>> depths = parseDepths(typed);
        preview.outcome = as == FileKind::Readings && !depths
                              ? depths.error()
                              : readAs(preview.kind, file, query.during(job), asked, preview.warnings);
        if (!asked.readings->empty())
            preview.reading = asked.readings->front();
        return [this, preview] { present(preview); };
    });
}

void TableDialog::present(const Preview& preview) {
    reading_ = preview.reading;
    kind_->setCurrentIndex(kind_->findData(int(preview.kind)));
    order_->setEnabled(tableKindOf(preview.kind) != TableKind::Points);
    findChild<QFormLayout*>()->setRowVisible(depths_, preview.kind == FileKind::Readings);
    rows_->setRowCount(int(reading_.columns.size()));
    for (int row = 0; row < rows_->rowCount(); ++row)
        fillRow(row);
    if (rows_->currentRow() < 0)
        rows_->setCurrentCell(int(std::ranges::find_if(reading_.columns,
                                                       [](const Column& column) {
                                                           return column.role && !column.unit.name.empty();
                                                       }) -
                                  reading_.columns.begin()),
                              0);
    plot();

    QStringList lines{preview.outcome ? toQString(*preview.outcome) + '.'
                                      : "⚠ " + withoutFlags(preview.outcome.error().message, file_)};
    if (!reading_.source.empty())
        lines.first().prepend(tr("A file from %1. ").arg(toQString(reading_.source)));
    for (const std::string& warning : preview.warnings)
        lines << "⚠ " + withoutFlags(warning, file_);
    message_->setText(lines.join('\n'));
    use_->setEnabled(bool(preview.outcome));
    use_->setDefault(true);
}

void TableDialog::fillRow(int row) {
    const Column& column = reading_.columns[row];
    for (const auto& [index, text] :
         {std::pair{0, column.heading + (column.depth ? fmt::format("  ({:g} m)", *column.depth) : "")},
          {1, column.example}}) {
        rows_->setItem(row, index, new QTableWidgetItem(toQString(text)));
        rows_->item(row, index)->setToolTip(plainTip(toQString(text)));
    }
    auto* role = new QComboBox;
    role->setObjectName(QString("role-%1").arg(row));
    role->setAccessibleName(tr("What %1 is").arg(toQString(column.heading)));
    role->addItem("–");
    for (const ColumnRole& each : roles())
        if (each.isIn(tableKindOf(kind())) && (!each.needsDepths || kind() == FileKind::Readings))
            role->addItem(translated(each.label), toQString(each.name));
    role->setCurrentIndex(column.role ? role->findData(toQString(column.role->name)) : 0);
    connect(role, &QComboBox::activated, this,
            [=, this] { choose(row, findRole(role->currentData().toString().toStdString()), {}); });
    rows_->setCellWidget(row, 2, role);

    rows_->removeCellWidget(row, 3);
    if (!column.role || column.unit.name.empty())
        return;
    auto* unit = new QComboBox;
    unit->setObjectName(QString("unit-%1").arg(row));
    unit->setAccessibleName(tr("The unit of %1").arg(toQString(column.heading)));
    const QString own = toQString(column.unit.name);
    unit->addItem(column.basis == Column::Basis::Assumed ? tr("%1 (assumed)").arg(own) : own, own);
    const std::vector<Unit> units = unitsOf(column.role->dimension);
    QStringList others;
    for (const Unit& each : units)
        others << toQString(each.name);
    for (const QString& other : others << "0.1 " + others.first())
        if (other != own)
            unit->addItem(other, other);
    connect(unit, &QComboBox::activated, this,
            [=, this] { choose(row, reading_.columns[row].role, unit->currentData().toString()); });
    rows_->setCellWidget(row, 3, unit);
}

void TableDialog::choose(int row, const ColumnRole* role, const QString& unit) {
    const Column& column = reading_.columns[row];
    std::erase_if(choices_, [&](const ColumnChoice& choice) {
        return choice.role == role || choice.role == column.role;
    });
    if (role)
        choices_.push_back({role, column.heading + (unit.isEmpty() ? "" : ':' + unit.toStdString())});
    else if (column.role)
        choices_.push_back({column.role, ""});
    // Readings have several columns of one role, and the others stay as they are.
    for (const Column& other :
         kind() == FileKind::Readings ? std::span(reading_.columns) : std::span<Column>())
        if (&other != &column && other.role && !other.unit.name.empty() && other.role->name != "depth" &&
            (other.role == role || other.role == column.role))
            choices_.push_back(
                {other.role,
                 other.heading + (other.basis == Column::Basis::Chosen ? ':' + other.unit.name : "")});
    rows_->setCurrentCell(row, 0);
    read(kind());
}

void TableDialog::plot() {
    QPolygonF points;
    const Column* column = size_t(rows_->currentRow()) < reading_.columns.size()
                               ? &reading_.columns[rows_->currentRow()]
                               : nullptr;
    const bool converts = column && column->role && !column->unit.name.empty();
    for (size_t at = 0; column && at < column->preview.size(); ++at)
        points << QPointF(100.0 * double(at) / std::max(double(column->preview.size()) - 1, 1.0),
                          converts ? column->unit.of(column->preview[at]) : column->preview[at]);
    if (points.empty())
        chart_->setLines({}, {});
    else
        chart_->setLines(
            {{toQString(column->heading) +
                  (converts ? tr(", as %1").arg(toQString(unitsOf(column->role->dimension).front().name))
                            : ""),
              palette().link().color(), points}},
            tr("% of the rows"));
}

void TableDialog::accept() {
    if (!use_->isEnabled())
        return;
    if (const TableOptions chosen = options(); remembers_->isChecked()) {
        chosen.readings->push_back(reading_);
        if (const Result<> saved = chosen.save(); !saved)
            emit session_.notice(toQString(saved.error().message), true);
    }
    QDialog::accept();
}

} // namespace tilth
