#include "exporters/Export.h"

#include "base/system/FileLock.h"
#include "exporters/MeshExport.h"
#include "exporters/PlanPage.h"
#include "exporters/RasterExport.h"
#include "exporters/ReadingsExport.h"
#include "exporters/SceneExport.h"
#include "exporters/SensorExport.h"
#include "exporters/WeekPage.h"

#include <array>

namespace tilth {
namespace {

Result<> refuseFlags(const ExportRequest& request, const ExportFormat& format) {
    const std::array<std::pair<std::string_view, bool>, 9> given{
        {{"--map", request.map.has_value()},
         {"--for", request.engine.has_value()},
         {"--size", request.size.has_value()},
         {"--range", request.range.has_value()},
         {"--tiles", request.tiles.has_value()},
         {"--only-tile", request.onlyTile.has_value()},
         {"--instancing", request.instancing},
         {"--weather", request.weather.has_value()},
         {"--error", request.error.has_value()}}};
    for (const auto& [flag, isGiven] : given)
        if (isGiven && !format.takes(flag))
            return fail("{} does not apply to a {} file", flag, extensionOf(request.file));
    return {};
}

Result<const ExportFormat*> formatFor(const ExportRequest& request) {
    std::vector<std::string> choices;
    for (const ExportFormat& format : exportFormats()) {
        if (request.what.value_or(request.file.filename() == "TASKDATA.XML"
                                      ? "isoxml"
                                      : std::string(format.name)) == format.name &&
            std::ranges::count(format.extensions, extensionOf(request.file)) > 0)
            return &format;
        choices.push_back(fmt::format("{} as {}", format.name, fmt::join(format.extensions, " ")));
    }
    return fail("{}: the extension picks the format{}. Tilth writes {}", request.file.string(),
                request.what ? ", with --what" : "", fmt::join(choices, "; "));
}

} // namespace

const std::vector<ExportFormat>& exportFormats() {
    using Text = Result<std::string>;
    static const std::vector<ExportFormat> all{
        {"map",
         "Heights and maps",
         {".png", ".r16", ".raw", ".r32", ".exr", ".tif", ".tiff", ".asc"},
         {"--map", "--for", "--size", "--range", "--tiles", "--only-tile"},
         exportRaster},
        {"mesh",
         "Mesh or GLB, with the scene",
         {".glb", ".obj", ".stl"},
         {"--for", "--size", "--error", "--instancing"},
         exportMesh,
         describeMesh},
        {"roads", "Roads and bridges", {".glb"}, {}, exportRoads, describeRoads},
        {"sensors",
         "Sensors",
         {".csv", ".gpx", ".kml", ".geojson", ".gpkg", ".shp"},
         {},
         exportSensors,
         describeSensors},
        {"fields",
         "Fields",
         {".geojson", ".kml", ".gpkg", ".shp"},
         {},
         exportFields,
         [](const Project& project, std::string_view extension) {
             return describeOnEarth(
                 project, extension,
                 "Each field's outline, with its area, its crop and the attributes that it came with.");
         }},
        {"zones",
         "Zones",
         {".geojson", ".kml", ".gpkg", ".shp"},
         {},
         exportZones,
         [](const Project& project, std::string_view extension) {
             return describeOnEarth(project, extension,
                                    "Each zone's outline, with its area and the statistics of every layer.");
         }},
        {"scatter",
         "Scatter, as a table",
         {".csv"},
         {},
         exportScatter,
         [](const Project&, std::string_view) {
             return Text(
                 "The model, place, rotation and scale of each plant and stone, in metres, with Y up.");
         }},
        {"plan",
         "The plan, for printing",
         {".html", ".pdf"},
         {},
         [](const Query& query, const ExportRequest& request, OutputSet& output, ExportReport& report) {
             return (extensionOf(request.file) == ".pdf" ? exportPlanPdf : exportPlan)(query, request, output,
                                                                                       report);
         },
         [](const Project&, std::string_view) {
             return Text("A map, the costs, the assumptions and the sensors' places, in a file that needs "
                         "no other.");
         }},
        {"readings",
         "Readings, with their flags",
         {".csv"},
         {},
         exportReadings,
         [](const Project& project, std::string_view) {
             return project.only<ProbeLog>() ? Text("Every reading as it came, by sensor, time and depth.")
                                             : fail("the scene has no readings");
         }},
        {"week",
         "The week's readings, for printing",
         {".html"},
         {"--weather"},
         exportWeek,
         [](const Project& project, std::string_view) {
             return project.only<ProbeLog>()
                        ? Text("Each field's moisture, when to irrigate, and the probes that need a visit.")
                        : fail("the scene has no readings");
         }},
        {"scene",
         "The scene, with all its files",
         {".xml"},
         {},
         exportGathered,
         [](const Project&, std::string_view) {
             return Text("Its models and pictures are copied into a folder beside it.");
         }},
        {"isoxml",
         "Fields and sensors, for a tractor",
         {".xml"},
         {},
         exportIsoxml,
         [](const Project& project, std::string_view) {
             return describeOnEarth(
                 project, "task data",
                 "ISOXML task data. Save it as TASKDATA/TASKDATA.XML on the terminal's stick.");
         }},
    };
    return all;
}

std::string_view fileTypeLabel(std::string_view extension, bool isPicture) {
    static const std::map<std::string_view, std::string_view> labels{{".png", "16-bit PNG"},
                                                                     {".r16", "16-bit RAW"},
                                                                     {".raw", "16-bit RAW"},
                                                                     {".r32", "32-bit float RAW"},
                                                                     {".exr", "OpenEXR"},
                                                                     {".tif", "GeoTIFF"},
                                                                     {".asc", "Esri ASCII"},
                                                                     {".glb", "glTF with texture"},
                                                                     {".obj", "OBJ with texture"},
                                                                     {".stl", "Closed STL for printing"},
                                                                     {".csv", "Table"},
                                                                     {".gpx", "Waypoints for a GPS"},
                                                                     {".kml", "Google Earth"},
                                                                     {".geojson", "GeoJSON"},
                                                                     {".gpkg", "GeoPackage"},
                                                                     {".html", "Web page"},
                                                                     {".pdf", "PDF"},
                                                                     {".shp", "Shapefile"},
                                                                     {".xml", "XML"}};
    return isPicture && extension == ".png" ? "PNG" : labels.contains(extension) ? labels.at(extension) : "";
}

Result<ExportReport> exportProject(const Query& query, const ExportRequest& request) {
    TILTH_TRY(const ExportFormat* format, formatFor(request));
    TILTH_CHECK(refuseFlags(request, *format));
    // Others may be changing a scene of that name.
    TILTH_TRY(const FileLock lock,
              extensionOf(request.file) == ".xml" ? FileLock::take(request.file, query.job) : FileLock());
    ExportReport report;
    OutputSet output;
    TILTH_CHECK(format->write(query, request, output, report));
    TILTH_CHECK(query.job.proceed());
    TILTH_TRY(report.files, output.commit());
    return report;
}

} // namespace tilth
