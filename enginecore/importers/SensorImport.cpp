#include "importers/PlanImport.h"

#include "base/Limits.h"
#include "base/Text.h"
#include "importers/HeightDecoding.h"
#include "importers/Reprojection.h"
#include "io/Attributes.h"
#include "project/Edits.h"
#include "project/Names.h"
#include "project/TerrainQueries.h"
#include "sensors/Field.h"
#include "sensors/LayoutSteps.h"
#include "sensors/Radio.h"
#include "terrain/Sampling.h"

#include <ranges>
#include <set>

namespace tilth {

Result<PointMap> mapFor(const WaypointSet& set, const Georeference& scene,
                        const std::optional<std::string>& crs) {
    if (set.frame == PointFrame::Scene)
        return PointMap([](Point point) { return point; });
    if (!crs && set.crs.empty())
        return mapToScene(scene, {});
    // Columns that are called longitude and latitude stay degrees, whatever system the others are in.
    TILTH_TRY(const Crs system, Crs::parse(crs.value_or(set.crs)).at("--crs"));
    return mapToScene(scene, set.crs == wgs84 && !system.geographic ? wgs84 : system.definition);
}

namespace {

/// Locked where the point is, with what else its file says of it. What Tilth works out for each export is not
/// kept.
Sensor withAttributesOf(const Waypoint& point, Sensor sensor) {
    Attributes attributes = parseAttributes(sensor.attributes);
    attributes.update(parseAttributes(point.attributes));
    if (const std::string depths = attributeText(attributes["depths_m"]);
        !depths.empty() && Handover::checkDepths(depths))
        sensor.depths = depths;
    for (const std::string_view own : words(
             "id name kind elevation_m depths_m gateway margin_db spreading_factor spreading_ mast_m reason"))
        attributes.erase(std::string(own));
    return {point.place.x, point.place.y, true, sensor.reason, sensor.depths, formatAttributes(attributes)};
}

/// `noun` is for messages.
Result<> placeSensors(WaypointSet& set, const Project& project, const std::optional<std::string>& crs,
                      std::string_view noun, Warnings& warnings) {
    TILTH_TRY(const TerrainRecipe recipe, recipeOf(project));
    TILTH_TRY(const PointMap toScene, mapFor(set, georeferenceOf(project), crs));
    const Extent terrain = recipe.terrain.shape().extent().grown(recipe.terrain.cell);
    if (set.points.size() > limits::sensors)
        return fail("it has more than the limit of {} sensors", withThousands(limits::sensors));
    std::vector<const Waypoint*> astray;
    std::vector<Point> placed;
    for (const Waypoint& point : set.points) {
        placed.push_back(toScene(point.place).value_or(Point(NAN)));
        if (!terrain.contains(placed.back()))
            astray.push_back(&point);
    }
    if (astray.size() == set.points.size())
        TILTH_CHECK(checkOverlap({astray[0]->place, astray[0]->place}, toScene, terrain,
                                 fmt::format("the {}s", noun), "--crs"));
    // One a little way off may be meant, but one far off is a slip of the keyboard.
    for (const Waypoint* point : astray)
        if (!terrain.grown(glm::length(terrain.size())).contains(placed[point - set.points.data()]))
            return checkOverlap({point->place, point->place}, toScene, terrain,
                                fmt::format("{} {} ({})", noun, point - set.points.data() + 1, point->name),
                                "--crs");
    if (!astray.empty())
        warnings.push_back(fmt::format("beyond the terrain's edge: {}, such as {}",
                                       counted(std::ssize(astray), noun), astray[0]->name));
    for (size_t index = 0; index < placed.size(); ++index)
        set.points[index].place = roundedToMicrometres(placed[index]);
    return {};
}

} // namespace

Result<std::vector<Waypoint>> readSensors(const Project& project, const Path& file,
                                          const std::optional<std::string>& crs, const TableOptions& tables,
                                          Warnings& warnings) {
    TILTH_TRY(WaypointSet set, readWaypoints(file, !georeferenceOf(project).crs.empty(), tables, warnings));
    if (const size_t gateways = std::erase_if(
            set.points,
            [](const Waypoint& point) { return parseAttributes(point.attributes)["kind"] == "gateway"; });
        gateways > 0) {
        if (set.points.empty())
            return fail("{}: all its points are gateways", file.string());
        warnings.push_back(fmt::format("{}: {} left out, as no sensor", file.string(),
                                       counted(std::int64_t(gateways), "gateway")));
    }
    std::set<std::string> taken;
    int renamed = 0;
    for (size_t index = 0; index < set.points.size(); ++index) {
        std::string& name = set.points[index].name;
        if (name.empty())
            name = fmt::format("K{:03}", index + 1);
        for (; !taken.insert(name).second; ++renamed)
            name += fmt::format("-{}", index + 1);
    }
    if (renamed > 0)
        warnings.push_back(fmt::format(
            "{}: some sensors share a name, so their number in the file was added to it", file.string()));
    TILTH_CHECK(placeSensors(set, project, crs, "sensor", warnings).at(file.string()));
    return std::move(set.points);
}

Result<Project> importSensors(Project project, const Path& file, const std::optional<std::string>& crs,
                              const TableOptions& tables, Warnings& warnings) {
    TILTH_TRY(const std::vector<Waypoint> points, readSensors(project, file, crs, tables, warnings));
    std::set<std::string_view> names;
    SpacingGuard places(1e-3, {});
    for (const Waypoint& point : points) {
        names.insert(point.name);
        places.add(point.place);
    }
    for (const Project before = project; const Node* sensor : before.all(Sensor::kind()))
        if (names.contains(sensor->name) || !places.admits(sensor->as<Sensor>()->position()))
            project.erase(sensor->id);
    for (const Waypoint& point : points) {
        TILTH_TRY(project, addNode(project, {point.name, withAttributesOf(point, {})}));
    }
    return project;
}

Result<Project> importSurvey(Project project, const Path& file, const std::optional<std::string>& crs,
                             const TableOptions& tables, std::vector<Moved>& moves, Warnings& warnings) {
    TILTH_TRY(const std::vector<Waypoint> points, readSensors(project, file, crs, tables, warnings));
    const Project before = project;
    std::map<std::string, const Node*> unseen;
    for (const Node* node : before.all(Sensor::kind()))
        unseen.emplace(node->name, node);
    std::vector<std::string> added;
    for (const Waypoint& point : points) {
        const auto known = unseen.extract(point.name);
        const Sensor old = known ? *known.mapped()->as<Sensor>() : Sensor{};
        moves.push_back({point.name, known ? glm::distance(old.position(), point.place) : NAN});
        if (!known)
            added.push_back(point.name);
        TILTH_TRY(project, known ? setSettings(project, known.mapped()->id, withAttributesOf(point, old))
                                 : addNode(project, {point.name, withAttributesOf(point, old)}));
    }
    if (before.only<Sensor>() && !added.empty())
        warnings.push_back(fmt::format("{}: the plan had no sensor of these names, so they are added: {}",
                                       file.string(), someOf(added)));
    if (const auto names = unseen | std::views::keys; !unseen.empty())
        warnings.push_back(fmt::format("{}: it does not have these, which stay as they were: {}",
                                       file.string(), someOf({names.begin(), names.end()})));
    return project;
}

Result<Project> importGatewaySites(Project project, const Path& file, const std::optional<std::string>& crs,
                                   const TableOptions& tables, Warnings& warnings) {
    TILTH_TRY(WaypointSet set, readWaypoints(file, !georeferenceOf(project).crs.empty(), tables, warnings));
    TILTH_CHECK(placeSensors(set, project, crs, "site", warnings).at(file.string()));
    for (const Project before = project; const Node* site : before.all(GatewaySite::kind()))
        project.erase(site->id);
    for (const Waypoint& point : set.points) {
        GatewaySite site{point.place.x, point.place.y};
        const Attributes attributes = parseAttributes(point.attributes);
        for (const auto& entry : attributes.items())
            if (std::ranges::count(words("mast mastm highestmast"), headingKey(entry.key())) > 0)
                site.highestMast = parseNumber(attributeText(entry.value())).value_or(site.highestMast);
        TILTH_TRY(project,
                  addNode(project, {freeName(project, point.name.empty() ? "site" : point.name), site})
                      .at(file.string()));
    }
    return project;
}

} // namespace tilth
