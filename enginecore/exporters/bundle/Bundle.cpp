#include "exporters/bundle/Bundle.h"

#include "base/Resources.h"
#include "evaluation/GroundProducts.h"
#include "exporters/bundle/Level.h"
#include "geo/Crs.h"
#include "project/Edits.h"
#include "project/FileReferences.h"
#include "project/Names.h"
#include "project/TerrainQueries.h"

#include <numbers>

namespace tilth {

namespace {

/// The same for every scene: all that is the user's reaches them as data, through the manifest.
Result<> addScripts(Level& level, std::string_view engine) {
    const std::string prefix = fmt::format("engines/{}/", engine);
    for (const auto& [path, text] : resources())
        if (path.starts_with(prefix)) {
            const std::string name(path.substr(prefix.size()));
            if (name.ends_with(".godot") || name.ends_with(".tscn"))
                TILTH_CHECK(level.folder.seed(name, text));
            else
                TILTH_CHECK(level.folder.add(name, text));
        }
    return {};
}

Result<> addSunAndPlace(Level& level) {
    TILTH_TRY(const Sun sun, sunOf(level.query));
    const double strength = glm::smoothstep(-0.02, 0.15, sun.direction().y);
    level.manifest["sun"] = {{"towards", numbersOf(sun.direction())},
                             {"energy", strength * level.lightUnits.directional}};

    const Georeference place = georeferenceOf(level.query.project);
    const Result<PointMap> toLonLat = mapFromScene(place, wgs84);
    const auto origin = toLonLat ? (*toLonLat)({}) : std::nullopt;
    const auto ahead = toLonLat ? (*toLonLat)({1, 0}) : std::nullopt;
    if (!origin || !ahead)
        return {};
    const double north =
        std::copysign(geodesicDistance(*origin, {origin->x, ahead->y}), ahead->y - origin->y);
    level.manifest["place"] = {
        {"crs", place.crs},
        {"easting", place.easting},
        {"northing", place.northing},
        {"longitude", origin->x},
        {"latitude", origin->y},
        {"heading_deg", glm::degrees(std::asin(north / geodesicDistance(*origin, *ahead)))}};
    return {};
}

Result<LightUnits> lightUnitsOf(const Target& target) {
    using std::numbers::pi;
    // Blender's own are watts, and it divides the light on a surface by pi.
    return target.engine == Target::Engine::Blender ? LightUnits{pi, 4 * pi * pi}
                                                    : LightUnits::inGlbFor(std::string(target.engineName()));
}

} // namespace

const Destination& Destination::of(Target::Engine engine) {
    static constexpr std::array<Destination, 5> all{
        {{"Blender", "Run blender --python tilth_level.py, or install that file as an add-on and use File > "
                     "Import > Tilth level."},
         {"Godot 4", "Open project.godot, and press F5."},
         {"Unity", "The folder must be within Assets, in a project with the glTFast package. Choose Tools > "
                   "Build Tilth levels."},
         {"Unreal", "Choose Tools > Execute Python Script, and pick tilth_level.py."},
         {"Gazebo", "Run gz sim world.sdf."}}};
    return all[int(engine)];
}

Result<BundleReport> sendBundle(const Query& query, const Target& target) {
    if (target.folder.empty())
        return fail("the target for {} has no folder", target.engineName());
    const Path place = Path(target.folder).lexically_normal();
    BundleFolder folder(place.has_filename() ? place : place.parent_path());
    TILTH_CHECK(folder.open());
    TILTH_CHECK(groundOf(query.part(0, 0.3)));
    TILTH_TRY(const auto instances, instancesOf(query));
    TILTH_TRY(const LightUnits units, lightUnitsOf(target));
    const Query rest = query.part(0.3, 1);
    Level level{rest,
                target.engine,
                units,
                *instances,
                folder,
                {{"generator", "Tilth"}, {"format", 1}, {"for", target.engineName()}},
                instances->warnings()};
    TILTH_CHECK(addSunAndPlace(level));
    TILTH_CHECK(query.terrain ? addLand(level) : Result<>());
    TILTH_CHECK(addThings(level));
    if (!query.terrain && level.manifest["nodes"].empty())
        return fail("the scene has no terrain and no visible nodes, so there is nothing to send");
    TILTH_CHECK(target.engine == Target::Engine::Gazebo ? addGazeboWorld(level)
                                                        : addScripts(level, target.engineName()));
    TILTH_CHECK(query.job.proceed());
    TILTH_TRY(BundleReport report, folder.commit(std::move(level.manifest)));
    for (const std::string& warning : level.warnings)
        if (std::ranges::count(report.warnings, warning) == 0)
            report.warnings.push_back(warning);
    return report;
}

Result<Project> withTarget(const Project& project, Target target) {
    target.folder = findFile(target.folder, {"."});
    if (target.folder.size() > 1 && target.folder.ends_with('/'))
        target.folder.pop_back();
    for (const Node* node : project.all(Target::kind()))
        if (node->as<Target>()->folder == target.folder)
            return node->settings == Settings(target) ? project : setSettings(project, node->id, target);
    return addNode(project, {freeName(project, fmt::format("to-{}", target.engineName())), target});
}

} // namespace tilth
