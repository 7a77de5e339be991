#include "sensors/PlanFiles.h"

#include "common/Strings.h"
#include "importers/FieldImport.h"
#include "importers/FileKinds.h"
#include "importers/PlanImport.h"
#include "project/Edits.h"
#include "project/SensorQueries.h"

#include <QFileDialog>
#include <QFileInfo>
#include <QInputDialog>

namespace tilth {
namespace {

/// Nothing if the scene's own system will do, or the user has no other to offer.
std::optional<std::string> askForCrsIfNeeded(const Project& project, const QString& file,
                                             const TableOptions& tables, QWidget* window) {
    Warnings ignored;
    const auto sensors = readSensors(project, toPath(file), std::nullopt, tables, ignored);
    if (sensors || sensors.error().message.find("--crs") == std::string::npos)
        return std::nullopt;
    const QString code = QInputDialog::getText(
        window, QObject::tr("Import sensors"),
        QObject::tr(
            "These sensors miss the terrain.\nWhich coordinate system are they in? For example EPSG:4326."));
    return code.isEmpty() ? std::nullopt : std::optional(code.toStdString());
}

} // namespace

void importPlanFile(Session& session, PlanFile kind, const QString& file, QWidget* window,
                    const TableOptions& tables) {
    const auto crs = kind == PlanFile::Sensors
                         ? askForCrsIfNeeded(session.history().committed(), file, tables, window)
                         : std::nullopt;
    std::optional<double> width;
    if (const auto shapes =
            kind == PlanFile::Exclusions ? readFeatures({toPath(file)}) : std::vector<Boundary>{};
        shapes && std::ranges::any_of(*shapes, [](const Boundary& shape) { return !shape.lines.empty(); })) {
        bool accepted = false;
        width = QInputDialog::getDouble(window, QObject::tr("Import exclusion zones"),
                                        QObject::tr("The file has lines or points, such as drains, tracks or "
                                                    "poles.\nHow many metres wide are they?"),
                                        usualExclusionWidth, 0.1, 1000, 1, &accepted);
        if (!accepted)
            return;
    }
    session.editInBackground(
        QObject::tr("Import %1").arg(QFileInfo(file).fileName()),
        [=, path = toPath(file)](const Query& query, const auto&, Warnings& warnings) -> Result<Project> {
            const Project& start = query.project;
            SensorPlan plan = *questionFor(start).as<SensorPlan>();
            if (kind == PlanFile::WeightMap) {
                plan.layout = Layout::Lloyd;
                plan.weighting = Weighting::Map;
            }
            TILTH_TRY(const Project project, setOnly(start, plan));
            if (kind == PlanFile::Canopy)
                return importCanopy(start, path, query.job, warnings);
            if (kind == PlanFile::Sensors)
                return importSensors(project, path, crs, tables, warnings);
            return kind == PlanFile::Exclusions ? importExclusions(project, path, width, warnings)
                                                : importWeightMap(project, path, query.job, warnings);
        });
}

void chooseAndImportPlanFile(Session& session, PlanFile kind, const QString& folder, QWidget* window) {
    const QStringList filters{
        QObject::tr("Sensors (*.csv *.tsv *.txt *.xlsx *.ods *.gpx *.kml *.kmz *.geojson *.gpkg *.shp)"),
        QObject::tr("Polygons, lines and points (*.geojson *.json *.shp *.gpkg *.kml *.kmz *.zip)"),
        QObject::tr("Rasters (*.tif *.tiff *.asc *.xyz *.las *.png)")};
    if (const QString file = QFileDialog::getOpenFileName(window, QObject::tr("Import"), folder,
                                                          filters[int(std::min(kind, PlanFile::WeightMap))] +
                                                              QObject::tr(";;All files (*)"));
        kind == PlanFile::Sensors && holdsTable(toPath(file)))
        emit session.tableChosen(file, FileKind::Sensors);
    else if (!file.isEmpty())
        importPlanFile(session, kind, file, window);
}

} // namespace tilth
