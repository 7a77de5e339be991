#include "documents/SensorExport.h"

#include "io/Csv.h"
#include "project/TerrainQueries.h"
#include "sensors/Sensor.h"

namespace tilth {

Result<> exportSensors(const Project& project, const Path& file, OutputSet& output, const Job& job,
                       Warnings& warnings) {
    TILTH_TRY(const SharedGround ground, groundOf(project, job));
    const Result<PointMap> toLonLat = mapFromScene(georeferenceOf(project), wgs84);
    std::string table = fmt::format("id,east_m,north_m,elevation_m{}\n", toLonLat ? ",lon,lat" : "");
    for (const Node* node : project.all(Sensor::kind())) {
        const Point place = node->as<Sensor>()->position();
        const auto height = ground ? ground->heightAt(place) : std::nullopt;
        table += fmt::format("{},{:.6f},{:.6f},{}", csvText(node->name), place.x, place.y,
                             height ? fmt::format("{:.3f}", *height) : "");
        if (const auto lonLat = toLonLat ? (*toLonLat)(place) : std::nullopt)
            table += fmt::format(",{:.9f},{:.9f}", lonLat->x, lonLat->y);
        table += '\n';
    }
    if (project.all(Sensor::kind()).empty())
        warnings.emplace_back("the scene has no sensors");
    return output.add(file, table);
}

} // namespace tilth
