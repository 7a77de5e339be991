#include "base/Text.h"
#include "commands/Command.h"
#include "commands/Requests.h"
#include "evaluation/HazardProducts.h"
#include "exporters/RasterExport.h"
#include "io/Files.h"
#include "project/Edits.h"

namespace tilth {

namespace {

/// Sets keys from a flag's numbers, which have commas between.
Result<Settings> withNumbers(const Settings& settings, const Arguments& arguments, std::string_view flag,
                             const std::vector<std::string_view>& keys) {
    const auto text = arguments.text(flag);
    if (!text)
        return settings;
    const std::vector<std::string_view> numbers = split(*text, ',');
    if (numbers.size() != keys.size())
        return fail("{}: '{:.40}' is not {} numbers with commas between: {}", flag, *text, keys.size(),
                    fmt::join(keys, ", "));
    std::vector<Assignment> values;
    for (const std::string_view key : keys) {
        TILTH_TRY(Assignment value, parseAssignment(settings.kind(), key, numbers[values.size()]).at(flag));
        values.push_back(std::move(value));
    }
    return settings.with(values).at(flag);
}

Result<Outcome> withMaps(Outcome outcome, const Invocation& call, const Query& query,
                         const std::vector<const MapKind*>& maps) {
    if (call.arguments.has("--keep"))
        outcome.project = query.project;
    const auto first = call.arguments.text("--out");
    if (!first)
        return outcome;
    TILTH_TRY(const std::vector<Path> files, exportMaps(query.silent(), *first, maps, call.warnings));
    for (const Path& file : files) {
        outcome.json["files"].push_back(file.string());
        outcome.summary += fmt::format("Wrote {}\n", file.string());
    }
    return outcome;
}

Result<> checkMapFile(const Arguments& arguments) {
    const std::string extension = extensionOf(arguments.text("--out").value_or("none.tif"));
    return std::ranges::count(words(".tif .tiff .asc .exr .r32"), extension) > 0
               ? Result<>()
               : fail("--out: the maps are written as .tif, .asc, .exr or .r32");
}

Result<Outcome> runRockfall(const Invocation& call) {
    TILTH_CHECK(checkMapFile(call.arguments));
    if (!call.arguments.has("--at") && !call.project.only<Rockfall>())
        return fail("--at: the scene has no rockfall of its own, so say where the source is");
    TILTH_TRY(Settings fall, settingsWithFlags(call.project.onlyOrUsual<Rockfall>(), call.arguments));
    TILTH_TRY(fall, withNumbers(fall, call.arguments, "--at", {"east", "north"}));
    TILTH_TRY(const Project project, setOnly(call.project, fall));
    const Query query = call.query.about(project);
    TILTH_TRY(const auto paths, rockPathsOf(query));
    call.warnings += warningsOf(*paths);
    return withMaps({.json = {{"rocks", paths->runouts.size()},
                              {"left_terrain", paths->left},
                              {"still_moving", paths->unfinished},
                              {"tree_hits", paths->treeHits},
                              {"runout_m",
                               {{"median", paths->runoutAt(0.5)},
                                {"p95", paths->runoutAt(0.95)},
                                {"max", paths->runouts.back()}}},
                              {"max_energy_kj", std::ranges::max(paths->energy.values())},
                              {"max_height_m", std::ranges::max(paths->height.values())}},
                     .summary = summaryOf(*paths)},
                    call, query, {findMap("rock-reach"), findMap("rock-energy"), findMap("rock-height")});
}

Result<Outcome> runFlood(const Invocation& call) {
    TILTH_CHECK(checkMapFile(call.arguments));
    const auto* own = call.project.only<FloodStudy>();
    if (!own && !call.arguments.has("--seconds"))
        return fail("--seconds: the scene has no flood of its own, so say how long it runs");
    TILTH_TRY(Settings flood, settingsWithFlags(own ? *own : FloodStudy{.rain = 0}, call.arguments));
    TILTH_TRY(flood, withNumbers(flood, call.arguments, "--source", {"east", "north", "inflow"}));
    if (flood.as<FloodStudy>()->rain == 0 && flood.as<FloodStudy>()->inflow == 0)
        call.warnings.emplace_back("no water is added; give --rain or --source");
    TILTH_TRY(const Project project, setOnly(call.project, flood));
    const Query query = call.query.about(project);
    TILTH_TRY(const auto marks, floodMarksOf(query));
    if (marks->shape != query.shape)
        call.warnings.push_back(
            fmt::format("the flood ran on {} x {} samples; raise --cells for the terrain's own",
                        marks->shape.columns, marks->shape.rows));
    return withMaps(
        {.json = {{"volume_m3", {{"added", marks->added}, {"held", marks->held}, {"left", marks->left}}},
                  {"max_depth_m", HeightStatistics::of(marks->depth.values()).range().max},
                  {"max_speed_m_s", HeightStatistics::of(marks->speed.values()).range().max},
                  {"flooded_ha", marks->areaOver(0.1) / 1e4},
                  {"steps", marks->steps}},
         .summary = summaryOf(*marks)},
        call, query, {findMap("flood-depth"), findMap("flood-speed")});
}

constexpr Option keepsStudy{"--keep", "", "Save these settings in the scene"};

} // namespace

std::vector<Command> hazardCommands() {
    return {{"rockfall",
             "Let rocks fall from a source, and map their reach, energy and bounce height",
             "tilth rockfall valley.xml --at 120,-40 --count 2000 --out rocks.tif",
             SceneUse::Reads,
             {{"--at", "EAST,NORTH",
               "The source, in metres from the middle; the scene's own by default, as for all that follow"},
              {"--count", "N", "Rocks"},
              {"--radius", "METRES", "Of the source"},
              {"--drop", "METRES", "Of the first fall"},
              {"--size", "METRES", "The width of a rock"},
              {"--bounce", "SHARE", "Of its speed into the ground, that a rock keeps"},
              {"--rolling", "GRADIENT", "On which a rock just keeps rolling"},
              {"--roughness", "DEGREES", "By which bumps tilt the ground"},
              {"--seed", "N", "Each gives other rocks"},
              {"--out", "FILE.tif",
               "Write how many rocks pass each sample, and FILE_energy and FILE_height beside it"},
              keepsStudy},
             runRockfall,
             nullptr,
             "--keep"},
            {"flood",
             "Let rain or a source run over the land, and map the greatest depth and speed",
             "tilth flood valley.xml --seconds 600 --rain 50 --out depth.tif",
             SceneUse::Reads,
             {{"--seconds", "T", "How long; the scene's own by default, as for all that follow"},
              {"--rain", "MM_PER_HOUR", "On all the land; none soaks in"},
              {"--source", "EAST,NORTH,M3_PER_S", "Water that wells up at one place"},
              {"--lasting", "SHARE", "Of the time, after which both stop"},
              {"--roughness", "N", "Manning's"},
              {"--edges", "open|closed", "Whether water leaves the terrain"},
              {"--cells", "N", "The most along a side"},
              {"--out", "FILE.tif", "Write the greatest depth, and FILE_speed beside it"},
              keepsStudy},
             runFlood,
             nullptr,
             "--keep"}};
}

} // namespace tilth
