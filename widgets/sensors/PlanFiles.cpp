#include "sensors/PlanFiles.h"

#include "common/Strings.h"
#include "importers/FieldImport.h"
#include "importers/FileKinds.h"
#include "importers/LayerImport.h"
#include "importers/PlanImport.h"
#include "project/Edits.h"
#include "project/SensorQueries.h"
#include "sensors/MapLayer.h"

#include <QFileDialog>
#include <QFileInfo>
#include <QInputDialog>
#include <QMessageBox>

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

/// If it is not plain which column is meant, it asks, and begins again.
void importLayerFile(Session& session, const QString& file, const QString& column, QWidget* window) {
    const QString label = QObject::tr("Import %1").arg(QFileInfo(file).fileName());
    const QString name = column.isEmpty() ? QFileInfo(file).baseName() : column.section('(', 0, 0).trimmed();
    const LayerRequest request{QString(name).replace(',', ' ').replace('/', '-').toStdString(), toPath(file),
                               column.toStdString()};
    session.startJob(
        label, [=, &session](const Query& query, const Session::Show&) -> BackgroundTask::UiStep {
            Warnings warnings;
            const Result<ImportedLayer> layer = importLayer(query.project, request, query.job, warnings);
            const QString choices =
                layer ? QString() : toQString(layer.error().message).section("Its columns are: ", 1);
            if (choices.isEmpty())
                return [=, &session, start = query.project] {
                    session.editSince(start, label, layer ? Result<Project>(layer->project) : layer.error(),
                                      [=, &session] {
                                          for (const Node* node : session.project().named(request.name))
                                              if (node->as<MapLayer>())
                                                  session.select(node->id);
                                      });
                    session.notifyAll(warnings);
                };
            return [=, &session] {
                auto* question = new QInputDialog(window);
                question->setAttribute(Qt::WA_DeleteOnClose);
                question->setWindowTitle(label);
                question->setLabelText(QObject::tr("Which column holds the values?"));
                question->setComboBoxItems(choices.split(", "));
                QObject::connect(
                    question, &QInputDialog::textValueSelected, window,
                    [=, &session](const QString& chosen) { importLayerFile(session, file, chosen, window); });
                question->open();
            };
        });
}

void showMoves(const std::vector<Moved>& moves, Measures measures, QWidget* window) {
    QStringList lines;
    double farthest = 0;
    for (const auto& [name, metres] : moves) {
        lines << (std::isnan(metres) ? QObject::tr("%1 is new").arg(toQString(name))
                                     : QObject::tr("%1 moved %2")
                                           .arg(toQString(name), toQString(measures.lengthText(metres, 2))));
        farthest = std::fmax(farthest, metres);
    }
    auto* box =
        new QMessageBox(QMessageBox::Information, QObject::tr("Surveyed places"),
                        QObject::tr("The sensors are locked where they were found. The farthest moved %1.")
                            .arg(toQString(measures.lengthText(farthest, 2))),
                        QMessageBox::Ok, window);
    box->setAttribute(Qt::WA_DeleteOnClose);
    box->setDetailedText(lines.join('\n'));
    box->open();
}

} // namespace

void importPlanFile(Session& session, PlanFile kind, const QString& file, QWidget* window,
                    const TableOptions& tables) {
    if (kind == PlanFile::Layer) {
        importLayerFile(session, file, {}, window);
        return;
    }
    const auto moves = std::make_shared<std::vector<Moved>>();
    const auto crs = kind <= PlanFile::GatewaySites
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
            if (kind == PlanFile::Survey)
                return importSurvey(project, path, crs, tables, *moves, warnings);
            if (kind == PlanFile::GatewaySites)
                return importGatewaySites(start, path, crs, tables, warnings);
            if (kind == PlanFile::Sensors)
                return importSensors(project, path, crs, tables, warnings);
            return kind == PlanFile::Exclusions ? importExclusions(project, path, width, warnings)
                                                : importWeightMap(project, path, query.job, warnings);
        },
        [=, &session] {
            if (!moves->empty())
                showMoves(*moves, session.project().onlyOrUsual<Handover>().measures(), window);
        });
}

void chooseAndImportPlanFile(Session& session, PlanFile kind, const QString& folder, QWidget* window) {
    const QStringList filters{
        QObject::tr("Points (*.csv *.tsv *.txt *.xlsx *.ods *.gpx *.kml *.kmz *.geojson *.gpkg *.shp)"),
        QObject::tr("Polygons, lines and points (*.geojson *.json *.shp *.gpkg *.kml *.kmz *.zip)"),
        QObject::tr("Rasters, polygons and logs (*.tif *.tiff *.asc *.geojson *.shp *.gpkg *.zip *.csv *.txt "
                    "*.xlsx)"),
        QObject::tr("Rasters (*.tif *.tiff *.asc *.xyz *.las *.png)")};
    if (const QString file = QFileDialog::getOpenFileName(
            window, QObject::tr("Import"), folder,
            filters[int(std::clamp(kind, PlanFile::GatewaySites, PlanFile::WeightMap)) -
                    int(PlanFile::GatewaySites)] +
                QObject::tr(";;All files (*)"));
        kind == PlanFile::Sensors && holdsTable(toPath(file)))
        emit session.tableChosen(file, FileKind::Sensors);
    else if (!file.isEmpty())
        importPlanFile(session, kind, file, window);
}

} // namespace tilth
