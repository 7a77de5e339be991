#include "project/Relocation.h"

#include "base/Text.h"
#include "geo/RegionAlgebra.h"
#include "project/Edits.h"
#include "project/SceneGraph.h"
#include "project/TerrainQueries.h"
#include "scene/Bodies.h"
#include "terrain/Sculpt.h"
#include "terrain/Spline.h"

#include <map>

namespace tilth {
namespace {

/// Moves one node's places, and notes where they end up.
class Mover {
public:
    Mover(const Node& node, const PointMap& map) : node_(node), map_(map) {
        const Kind& kind = node.kind();
        if (const Region* outline = outlineOf(&node); outline && !outline->empty()) {
            std::vector<std::string> roundingFaults;
            const Region moved = *mapRegion(*outline, [this](Point point) { return place(point); });
            changes.push_back(
                {kind.find("outline"), std::make_shared<const Region>(repairRegion(moved, roundingFaults))});
        } else if (const auto* spline = node.as<SplineLayer>()) {
            std::vector<Point> points = *parsePoints(spline->points);
            std::ranges::transform(points, points.begin(), [this](Point point) { return place(point); });
            changes.push_back({kind.find("points"), formatPoints(points)});
        } else if (const auto* tile = node.as<PaintedTile>()) {
            // The tiles of a layer share one grid, so all move as the old middle of the terrain does.
            const Point shift = map_({}).value_or(Point(0));
            changes = {{kind.find("grid-west"), tile->west + shift.x},
                       {kind.find("grid-north"), tile->north + shift.y}};
            reach = {tile->reach().min + shift, tile->reach().max + shift};
        } else if (kind.find("east") && kind.find("north")) {
            const Point moved = place({number("east"), number("north")});
            changes = {{kind.find("east"), moved.x}, {kind.find("north"), moved.y}};
            if (const Parameter* reason = kind.find("reason"))
                changes.push_back({reason, node.settings.get(*reason)});
            if (kind.find("width"))
                reach = reach.grown(std::max(number("width"), number("depth")) / 2);
        } else if (const auto* field = node.as<ForceField>(); field && field->isBounded()) {
            moveVector("min");
            moveVector("max");
        } else if (placementOf(node) && node.parent == Id::Root) {
            moveVector("position");
        }
    }

    std::vector<Assignment> changes;
    Extent reach;

private:
    double number(std::string_view key) const {
        return std::get<double>(node_.settings.get(*node_.kind().find(key)));
    }

    Point place(Point point) {
        point = roundedToMicrometres(map_(point).value_or(point));
        reach.add(point);
        return point;
    }

    void moveVector(std::string_view key) {
        const Parameter* parameter = node_.kind().find(key);
        const auto old = std::get<glm::dvec3>(node_.settings.get(*parameter));
        changes.push_back({parameter, toWorld(place(toMap(old)), old.y)});
    }

    const Node& node_;
    const PointMap& map_;
};

} // namespace

Result<Project> relocate(Project project, const Georeference& old, Warnings& warnings) {
    const Georeference now = georeferenceOf(project);
    const bool isLocal =
        old.crs.empty() && now.crs.empty() && old.toCrs({}) != Point(0) && now.toCrs({}) != Point(0);
    const bool keepsPlaces = isLocal || (!old.crs.empty() && !now.crs.empty());
    const bool moves = keepsPlaces && Settings(old) != Settings(now);
    PointMap map = [](Point point) { return point; };
    if (moves) {
        TILTH_TRY(const PointMap toScene, mapToScene(now, old.crs));
        map = [&old, toScene](Point point) { return toScene(old.toCrs(point)); };
    }

    const Project before = project;
    std::vector<std::string> placed;
    std::vector<std::string> astray;
    std::vector<std::string> upright;
    std::vector<std::string> inWorld;
    const auto note = [](std::vector<std::string>& names, const std::string& name) {
        if (names.empty() || names.back() != name)
            names.push_back(name);
    };
    for (const Node* node : before.all()) {
        const Mover mover(*node, map);
        if (mover.changes.empty())
            continue;
        if (moves) {
            TILTH_TRY(project, setValues(project, node->id, mover.changes));
        }
        const std::string& name = node->as<PaintedTile>() ? before.find(node->parent)->name : node->name;
        note(mover.reach.overlaps(before.only<Terrain>()->shape().extent()) ? placed : astray, name);
        if (node->kind().find("data") || node->kind().find("image"))
            note(upright, name);
        if (placementOf(*node))
            note(inWorld, name);
    }
    const auto warn = [&](bool applies, const std::vector<std::string>& names, std::string_view what) {
        if (applies && !names.empty())
            warnings.push_back(fmt::format("{}: {}", what, someOf(names)));
    };
    warn(true, astray, "kept, but beyond the edge of the new ground");
    warn(!keepsPlaces, placed,
         "kept as far from the terrain's centre as before, since the old or the new ground lies nowhere on "
         "the earth");
    warn(moves && old.crs != now.crs, upright,
         "moved but not turned, though north differs a little in the new coordinate system");
    warn(true, inWorld, "kept at their old heights, which may not suit the new ground");
    return project;
}

} // namespace tilth
