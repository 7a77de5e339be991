#include "exporters/SensorExport.h"

#include "base/Text.h"
#include "evaluation/GroundProducts.h"
#include "io/Csv.h"
#include "io/Waypoints.h"
#include "project/TerrainQueries.h"
#include "sensors/Sensor.h"

namespace tilth {
namespace {

std::string sensorTable(const std::vector<Waypoint>& inScene, const std::vector<Waypoint>* inDegrees) {
    std::string table = fmt::format("id,east_m,north_m,elevation_m{}\n", inDegrees ? ",lon,lat" : "");
    for (size_t index = 0; index < inScene.size(); ++index) {
        const auto& [name, place, height] = inScene[index];
        table += fmt::format("{},{:.6f},{:.6f},{}", csvText(name), place.x, place.y,
                             height ? fmt::format("{:.3f}", *height) : "");
        table += inDegrees ? fmt::format(",{:.9f},{:.9f}\n", (*inDegrees)[index].place.x,
                                         (*inDegrees)[index].place.y)
                           : "\n";
    }
    return table;
}

Result<std::vector<Waypoint>> onTheEarth(std::vector<Waypoint> points, const Georeference& scene) {
    TILTH_TRY(const PointMap toLonLat, mapFromScene(scene, wgs84));
    for (Waypoint& point : points) {
        const auto lonLat = toLonLat(point.place);
        if (!lonLat)
            return fail("the sensor {} lies nowhere on the earth", point.name);
        point.place = *lonLat;
    }
    return points;
}

} // namespace

Result<std::string> describeSensors(const Project& project, std::string_view extension) {
    const bool onEarth = !georeferenceOf(project).crs.empty();
    if (!onEarth && extension != ".csv")
        return fail("a {} file holds longitudes and latitudes, and the scene has no coordinate system; "
                    "export a .csv instead",
                    extension);
    return fmt::format("{}, by name, {}.", counted(std::ssize(project.all(Sensor::kind())), "sensor"),
                       onEarth ? "with longitude and latitude in WGS 84"
                               : "in metres from the terrain's centre");
}

Result<> exportSensors(const Query& query, const ExportRequest& request, OutputSet& output,
                       ExportReport& report) {
    const Project& project = query.project;
    const Path& file = request.file;
    Warnings& warnings = report.warnings;
    TILTH_CHECK(describeSensors(project, extensionOf(file)));
    TILTH_TRY(const SharedGround ground, groundOf(query));
    std::vector<Waypoint> sensors;
    for (const Node* node : project.all(Sensor::kind())) {
        const Point place = node->as<Sensor>()->position();
        sensors.push_back({node->name, place, ground ? ground->heightAt(place) : std::nullopt});
    }
    if (sensors.empty())
        warnings.emplace_back("the scene has no sensors");
    warnOfFlatGround(project, warnings);
    if (const auto afloat = std::ranges::count(sensors, std::optional<double>(), &Waypoint::height);
        afloat > 0)
        warnings.push_back(
            fmt::format("there is no ground, and so no elevation, under {}", counted(afloat, "sensor")));

    const std::string extension = extensionOf(file);
    const Georeference scene = georeferenceOf(project);
    if (scene.crs.empty())
        return output.add(file, sensorTable(sensors, nullptr));
    TILTH_TRY(const std::vector<Waypoint> degrees, onTheEarth(sensors, scene));
    if (extension == ".gpkg") {
        TILTH_TRY(const std::string bytes, encodeGeoPackage(degrees).at(file.string()));
        return output.add(file, bytes);
    }
    return output.add(file, extension == ".csv"   ? sensorTable(sensors, &degrees)
                            : extension == ".kml" ? encodeKml(degrees)
                            : extension == ".gpx" ? encodeGpx(degrees)
                                                  : encodeGeoJson(degrees));
}

} // namespace tilth
