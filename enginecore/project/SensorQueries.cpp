#include "project/SensorQueries.h"

#include "base/Text.h"
#include "geo/RegionAlgebra.h"
#include "project/TerrainQueries.h"
#include "sensors/Field.h"

namespace tilth {

Result<Region> fieldOf(const Project& project) {
    if (!project.only<Terrain>())
        return recipeOf(project).error();
    std::vector<Region> fields;
    for (const Field& field : project.every<Field>())
        if (!field.outline->empty())
            fields.push_back(*field.outline);
    return fields.empty()       ? Region::rectangle(project.only<Terrain>()->shape().extent())
           : fields.size() == 1 ? fields[0]
                                : unionOf(fields);
}

std::vector<Region> exclusionsOf(const Project& project) {
    std::vector<Region> zones;
    for (const Exclusion& zone : project.every<Exclusion>())
        zones.push_back(*zone.outline);
    return zones;
}

Point mapPlaceOf(const Node& node) {
    const auto metres = [&](std::string_view key) {
        return std::get<double>(node.settings.get(*node.kind().find(key)));
    };
    return {metres("east"), metres("north")};
}

Sites sensorPositions(const Project& project) {
    Sites sites;
    for (const Sensor& sensor : project.every<Sensor>())
        sites.push_back(sensor.position());
    return sites;
}

Probes probesOf(const Project& project) {
    Probes probes{.sites = sensorPositions(project)};
    for (const Node* node : project.all(Sensor::kind()))
        probes.names.push_back(node->name);
    return probes;
}

Settings questionFor(const Project& project) {
    if (const auto* plan = project.only<SensorPlan>())
        return *plan;
    SensorPlan plan;
    if (const Result<Region> field = fieldOf(project))
        plan.radius = *parseNumber(fmt::format("{:.2g}", std::sqrt(field->area()) / 8));
    return plan;
}

} // namespace tilth
