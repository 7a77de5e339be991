#include "project/Relocation.h"

#include "base/Text.h"
#include "geo/RegionAlgebra.h"
#include "project/Edits.h"
#include "project/OutlineTools.h"
#include "project/Photo.h"
#include "project/TerrainQueries.h"
#include "sensors/Sensor.h"

#include <map>

namespace tilth {
namespace {

/// The changes that move a node: none if it has no place, and nothing if it cannot be moved.
std::optional<std::vector<Assignment>> movesFor(const Node& node, const PointMap& map,
                                                const Extent& terrain) {
    const Kind& kind = node.kind();
    if (const Parameter* outline = kind.find("outline"); outline && outlineOf(&node)) {
        const auto moved = mapRegion(*std::get<SharedRegion>(node.settings.get(*outline)), map);
        if (!moved || !moved->extent().overlaps(terrain))
            return std::nullopt;
        std::vector<std::string> roundingFaults;
        return {{{outline, std::make_shared<const Region>(repairRegion(*moved, roundingFaults))}}};
    }
    const Parameter* east = kind.find("east");
    const Parameter* north = kind.find("north");
    if (!east || !north)
        return std::vector<Assignment>{};
    const auto moved =
        map({std::get<double>(node.settings.get(*east)), std::get<double>(node.settings.get(*north))});
    if (!moved || !terrain.contains(*moved))
        return std::nullopt;
    return {{{east, moved->x}, {north, moved->y}}};
}

} // namespace

Result<Project> relocate(Project project, const Georeference& old, Warnings& warnings) {
    const Georeference now = georeferenceOf(project);
    const PointMap nowhere = [](Point) { return std::nullopt; };
    PointMap map = nowhere;
    if (!old.crs.empty() && !now.crs.empty()) {
        TILTH_TRY(const PointMap toScene, mapToScene(now, old.crs));
        map = [&old, toScene](Point point) { return toScene(old.toCrs(point)); };
    }
    const Project before = project;
    std::map<std::string_view, int> removed;
    for (const Node* node : before.all()) {
        // A photo is north up, and north turns from one system to another.
        const bool turns = node->as<Photo>() && old.crs != now.crs;
        if (const auto moves =
                movesFor(*node, turns ? nowhere : map, before.only<Terrain>()->shape().extent());
            !moves) {
            project.erase(node->id);
            ++removed[node->kind().name];
        } else if (!moves->empty()) {
            TILTH_TRY(project, setValues(project, node->id, *moves));
        }
    }
    for (const auto& [kind, count] : removed)
        warnings.push_back(fmt::format("{} had no place on the new ground, and {} removed",
                                       counted(count, kind), count == 1 ? "was" : "were"));
    return project;
}

} // namespace tilth
