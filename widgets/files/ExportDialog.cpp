#include "files/ExportDialog.h"

#include "base/Text.h"
#include "commands/Requests.h"
#include "common/Strings.h"
#include "common/Theme.h"
#include "documents/MeshExport.h"
#include "documents/RasterLayout.h"
#include "documents/SensorExport.h"
#include "project/TerrainQueries.h"
#include "sensors/Sensor.h"

#include <QBoxLayout>
#include <QDialogButtonBox>
#include <QFileDialog>
#include <QFileInfo>
#include <QLabel>
#include <QPushButton>
#include <QVBoxLayout>

namespace tilth {
namespace {

QList<FlagForm::Choice> formatChoices(std::span<const std::string_view> extensions, bool holdsNumbers) {
    const std::map<std::string_view, QString> names{
        {".png", holdsNumbers ? ExportDialog::tr("16-bit PNG") : "PNG"},
        {".r16", ExportDialog::tr("16-bit RAW")},
        {".raw", ExportDialog::tr("16-bit RAW")},
        {".r32", ExportDialog::tr("32-bit float RAW")},
        {".exr", "OpenEXR"},
        {".tif", "GeoTIFF"},
        {".asc", "Esri ASCII"},
        {".glb", ExportDialog::tr("glTF with texture")},
        {".obj", ExportDialog::tr("OBJ with texture")},
        {".stl", ExportDialog::tr("Closed STL for printing")},
        {".csv", ExportDialog::tr("Table")},
        {".gpx", ExportDialog::tr("Waypoints for a GPS")},
        {".kml", "Google Earth"},
        {".geojson", "GeoJSON"},
        {".gpkg", "GeoPackage"}};
    QList<FlagForm::Choice> choices;
    for (const std::string_view extension : extensions)
        if (names.contains(extension))
            choices.append(
                {QString("%1 (%2)").arg(names.at(extension), toQString(extension)), toQString(extension)});
    return choices;
}

QString summaryHtml(const RasterSummary& raster, const Engine* engine) {
    QString html = ExportDialog::tr("<p>%1 × %2 samples, heights %3 to %4 m.</p>")
                       .arg(raster.shape.columns)
                       .arg(raster.shape.rows)
                       .arg(raster.range.min, 0, 'f', 2)
                       .arg(raster.range.max, 0, 'f', 2);
    if (raster.numbers.empty())
        return html;
    html += ExportDialog::tr("<p>Type these into %1. They are also saved beside the heightmap.</p><table>")
                .arg(toQString(engine->label));
    for (const EngineNumber& number : raster.numbers)
        html += QString("<tr><td width=140>%1</td><td><b>%2</b></td></tr>")
                    .arg(toQString(number.label))
                    .arg(number.value, 0, 'g', 10);
    return html + "</table>";
}

} // namespace

ExportDialog::ExportDialog(Session& session, BackgroundTask& exports, QString suggestion, QWidget* window)
    : QDialog(window),
      session_(session),
      exports_(exports),
      suggestion_(std::move(suggestion)),
      form_(new FlagForm),
      summary_(new QLabel) {
    setWindowTitle(tr("Export"));
    QList<FlagForm::Choice> programs{{tr("Any program"), ""}};
    for (const Engine& engine : engines())
        programs.append({toQString(engine.label), toQString(engine.name)});
    form_->addChoice("what", tr("What"),
                     {{tr("Heights"), "height"},
                      {tr("Colour map"), "colour"},
                      {tr("Normal map"), "normal"},
                      {tr("Slope map"), "slope"},
                      {tr("Splat maps, one per colour band"), "splat"},
                      {tr("Flow: area upslope"), "flow"},
                      {tr("Wetness index"), "wetness"},
                      {tr("Streams"), "streams"},
                      {tr("Depth of lakes"), "lakes"},
                      {tr("Heights with lakes filled"), "filled"},
                      {tr("Erosion: wear"), "wear"},
                      {tr("Erosion: deposit"), "deposit"},
                      {tr("Radio margin"), "margin"},
                      {tr("What the gateways see"), "viewshed"},
                      {tr("Mesh or GLB, with the scene"), "mesh"},
                      {tr("Sensors"), "sensors"}});
    form_->addChoice("--for", tr("For"), programs);
    form_->addChoice("format", tr("Format"), {});
    form_->addText("--size", tr("Samples"),
                   tr("Columns and rows over the whole terrain, such as 2049x2049."));
    form_->addText("--range", tr("Height range"), tr("The heights of black and white, such as 0:250."));
    form_->addText("--tiles", tr("Tiles"),
                   tr("Such as 4x4. Tiles share their edge samples and one height range."));
    form_->addText("--error", tr("Largest error"),
                   tr("Metres that the mesh may stray from the samples; 0 keeps every one."));
    form_->setAssumed("--range", tr("the terrain's own"));
    form_->setAssumed("--tiles", "1x1");
    form_->setAssumed("--error", tr("too small to see"));
    summary_->setObjectName("summary");
    summary_->setTextFormat(Qt::RichText);
    summary_->setWordWrap(true);
    summary_->setAlignment(Qt::AlignTop);
    summary_->setTextInteractionFlags(Qt::TextSelectableByMouse);
    summary_->setMinimumSize(430, 11 * fontMetrics().height());
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Cancel);
    export_ = buttons->addButton(tr("Export…"), QDialogButtonBox::AcceptRole);

    auto* column = new QVBoxLayout(this);
    column->addWidget(form_);
    column->addSpacing(6);
    column->addWidget(summary_, 1);
    column->addWidget(buttons);
    const auto refresh = [this] {
        showRelevantRows();
        showSummary();
    };
    connect(form_, &FlagForm::changed, this, [this, refresh](const QString& flag) {
        if (flag == "--for" || flag == "what")
            form_->setChoices("format", {}); // So that the best format is offered first.
        refresh();
    });
    connect(buttons, &QDialogButtonBox::accepted, this, &ExportDialog::chooseFile);
    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
    refresh();
}

void ExportDialog::showRelevantRows() {
    const std::string what = form_->value("what").toStdString();
    const auto map = std::ranges::find(mapKinds(), what, &MapInfo::name);
    const bool raster = map != mapKinds().end();
    const Result<const Engine*> engine = findEngine(form_->value("--for").toStdString());
    if (raster)
        form_->setChoices("format",
                          formatChoices(engine && what == "height" ? (*engine)->extensions : map->extensions,
                                        what == "height" || what == "slope" || map->kind >= MapKind::Flow));
    else
        form_->setChoices("format", what == "mesh" ? formatChoices(meshExtensions, false)
                                                   : formatChoices(sensorExtensions, false));
    form_->setRowVisible("--for", raster);
    form_->setRowVisible("--tiles", raster);
    form_->setRowVisible("--range", what == "height" &&
                                        QStringList{".png", ".r16", ".raw"}.contains(form_->value("format")));
    form_->setRowVisible("--size", what != "sensors");
    form_->setRowVisible("--error", what == "mesh");
}

Result<ExportRequest> ExportDialog::request(const QString& file) const {
    TILTH_TRY(ExportRequest asked, exportRequestFrom(form_->arguments()));
    asked.file = toPath(file);
    if (const std::string what = form_->value("what").toStdString();
        std::ranges::count(mapKinds(), what, &MapInfo::name) > 0)
        asked.map = what;
    return asked;
}

void ExportDialog::showSummary() {
    measuring_.cancel();
    const Result<> shown = [&]() -> Result<> {
        TILTH_TRY(const ExportRequest asked, request(suggestion_ + form_->value("format")));
        if (form_->value("what") == "sensors") {
            const auto count = std::ssize(session_.project().all(Sensor::kind()));
            const bool onEarth = !georeferenceOf(session_.project()).crs.empty();
            if (!onEarth && form_->value("format") != ".csv")
                return fail("this format holds longitudes and latitudes, and the scene has no coordinate "
                            "system; choose the table");
            summary_->setText((onEarth ? tr("%1, by name, with longitude and latitude in WGS 84.")
                                       : tr("%1, by name, in metres from the terrain's centre."))
                                  .arg(toQString(counted(count, "sensor"))));
            return {};
        }
        summary_->setText(form_->value("format") == ".stl"
                              ? tr("A closed solid in metres, with Z up.")
                              : tr("In metres, with Y up. Its texture is the colour map."));
        if (extensionOf(asked.file) == ".glb" && !session_.project().only<Terrain>())
            return {};
        TILTH_TRY(const TerrainRecipe recipe, recipeOf(session_.project()));
        form_->setAssumed("--size", QString("%1x%2").arg(recipe.terrain.columns).arg(recipe.terrain.rows));
        if (!asked.map)
            return {};
        TILTH_TRY(const RasterLayout layout, RasterLayout::of(recipe.terrain.shape(), asked));
        form_->setAssumed("--size", QString("%1x%2").arg(layout.shape.columns).arg(layout.shape.rows));
        if (layout.map >= MapKind::Flow) {
            summary_->setText(tr("A GeoTIFF holds the values themselves. A 16-bit file spans them from the "
                                 "least to the greatest."));
            return {};
        }
        summary_->setText(tr("Measuring the heights…"));
        measuring_.start({}, [this, recipe, layout, range = asked.range](const Job& job, const auto&) {
            StageCache newestOnly;
            const auto heights =
                range ? HeightStatistics{} : measureHeights(recipe, layout.shape, newestOnly, job);
            return [=, this] {
                summary_->setText(
                    summaryHtml(layout.summary(range.value_or(heights->range())), layout.engine));
            };
        });
        return {};
    }();
    export_->setEnabled(bool(shown));
    if (!shown)
        summary_->setText(form_->explain(shown.error().message).toHtmlEscaped() + '.');
}

void ExportDialog::chooseFile() {
    const QString extension = form_->value("format");
    const QString what = form_->value("what");
    QFileDialog dialog(this, tr("Export"), QFileInfo(suggestion_).path(), "*" + extension);
    dialog.setAcceptMode(QFileDialog::AcceptSave);
    dialog.setDefaultSuffix(extension);
    dialog.selectFile(QFileInfo(suggestion_).fileName() + (what == "mesh" ? "" : "-" + what) + extension);
    if (dialog.exec() == QDialog::Accepted)
        exportTo(dialog.selectedFiles().first());
}

void ExportDialog::exportTo(const QString& file) {
    exports_.start(tr("Export"), [&session = session_, asked = *request(file),
                                  project = session_.history().committed()](const Job& job, const auto&) {
        return [&session, report = exportProject(project, asked, job)] {
            if (!report) {
                emit session.notice(toQString(report.error().message), true);
                return;
            }
            QStringList lines{tr("Wrote %1").arg(fromPath(report->files.front()))};
            if (report->files.size() > 1)
                lines.first() += tr(" and %1 more").arg(report->files.size() - 1);
            for (const std::string& warning : report->warnings)
                lines << tr("Note: %1").arg(toQString(warning));
            emit session.notice(lines.join('\n'), lines.size() > 1);
        };
    });
    accept();
}

} // namespace tilth
