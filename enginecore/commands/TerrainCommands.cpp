#include "base/Text.h"
#include "commands/Command.h"
#include "evaluation/GroundProducts.h"
#include "evaluation/SampleCaps.h"
#include "exporters/SceneExport.h"
#include "importers/MaskImport.h"
#include "operations/Brush.h"
#include "project/Names.h"
#include "project/SceneEdits.h"
#include "project/TerrainQueries.h"
#include "terrain/Erosion.h"
#include "terrain/Spline.h"

namespace tilth {

namespace {

Result<Outcome> runBrush(const Invocation& call) {
    TILTH_TRY(const auto mode, call.arguments.choice("BRUSH", {Brush::names.begin(), Brush::names.end()}));
    Brush brush{Brush::Mode(std::ranges::find(Brush::names, *mode) - Brush::names.begin())};
    for (const auto& [flag, value] : {std::pair{"--radius", &brush.radius},
                                      {"--strength", &brush.strength},
                                      {"--height", &brush.height},
                                      {"--spacing", &brush.spacing}}) {
        TILTH_TRY(const auto given, call.arguments.number(flag));
        *value = given.value_or(*value);
        if (std::abs(*value) > 1e6 || (value != &brush.height && *value <= 0))
            return fail("{}: {} is out of range", flag, formatNumber(*value));
    }
    TILTH_TRY(brush.falloff, call.arguments.number("--falloff"));
    TILTH_TRY(const auto jitter, call.arguments.number("--jitter"));
    brush.jitter = jitter.value_or(0);
    if (const auto picture = call.arguments.text("--alpha")) {
        TILTH_TRY(Grid<float> alpha,
                  readShares(*picture, Brush::largestAlpha, call.job, call.warnings).at("--alpha"));
        brush.alpha = std::make_shared<const Grid<float>>(std::move(alpha));
    }
    TILTH_TRY(const std::vector<Point> path,
              parsePoints(fmt::format("{}", fmt::join(call.arguments.list("--at"), " "))).at("--at"));
    if (path.size() < (brush.mode == Brush::Mode::Ramp ? 2 : 1))
        return fail("--at: give where to brush, and for a ramp both its ends");
    Id target = Id::None;
    if (const auto name = call.arguments.text("--on")) {
        TILTH_TRY(const Node* node, findByName(call.project, *name));
        if (!brush.paints() && !node->as<SculptLayer>())
            return fail("--on: {} is not a sculpt layer", *name);
        target = node->id;
    }
    TILTH_TRY(const SharedGround ground, groundOf(call.query));
    TILTH_TRY(BrushStroke stroke, BrushStroke::begin(call.project, target, brush, ground));
    for (const Point place : path)
        stroke.moveTo(place);
    TILTH_TRY(const Project project, stroke.project());
    return Outcome{project, {{"on", project.find(stroke.target())->name}}};
}

Result<Outcome> runResize(const Invocation& call) {
    TILTH_CHECK(call.query.needTerrain());
    TILTH_TRY(const auto size, call.arguments.pair("--size", 'x'));
    if (std::min(size->x, size->y) < 2)
        return fail("--size: a terrain has at least 2 samples a side");
    TILTH_CHECK(checkFitsInMemory(size->x, size->y).at("--size"));
    const Terrain terrain = call.project.only<Terrain>()->resized(size->x, size->y);
    TILTH_TRY(const Project project, setOnly(call.project, terrain).at("--size"));
    if (std::abs(terrain.stretch - 1) > 1e-9)
        call.warnings.push_back(fmt::format(
            "these are not the terrain's proportions, so a cell is {:.6g} m wide and {:.6g} m deep",
            terrain.cell, terrain.cell * terrain.stretch));
    for (const Node* layer : visibleLayers(project))
        if (const auto* erosion = layer->as<ErosionLayer>();
            erosion && erosion->isClassic() && terrain.shape() != call.query.shape)
            call.warnings.push_back(fmt::format("{} is worked out anew on these samples, which moves its "
                                                "valleys; with its method set to rivers they stay",
                                                layer->name));
    call.warnings += capsOn(Query(project), CapsOf::CoveredGround);
    return Outcome{
        project,
        {{"columns", terrain.columns}, {"rows", terrain.rows}, {"cell_m", terrain.cell}},
        fmt::format("{} x {} samples, {:g} m apart\n", terrain.columns, terrain.rows, terrain.cell)};
}

Result<Outcome> runMove(const Invocation& call) {
    TILTH_TRY(const Node* node, findByName(call.project, *call.arguments.text("NAME")));
    TILTH_TRY(const Node* next, call.arguments.has("--before")
                                    ? findByName(call.project, *call.arguments.text("--before"))
                                    : nullptr);
    const auto into = call.arguments.text("--parent");
    TILTH_TRY(const Node* parent, into == "/" ? &call.project.root()
                                  : into      ? findByName(call.project, *into)
                                              : call.project.find((next ? next : node)->parent));
    if (next && next->parent != parent->id)
        return fail("--before: {} is not in {}", next->name, parent->name);
    TILTH_TRY(const Project project,
              reparentNodes(call.project, {node->id}, parent->id, next ? next->id : Id::None));
    return Outcome{project};
}

Result<Outcome> runDuplicate(const Invocation& call) {
    TILTH_TRY(const Node* node, findByName(call.project, *call.arguments.text("NAME")));
    TILTH_TRY(const Arranged copied, copyNodes(call.project, call.project, {node->id}, Id::None));
    const std::string path = pathOf(copied.project, *copied.project.find(copied.nodes.front()));
    return Outcome{copied.project, {{"added", path}}, fmt::format("Added {}\n", path)};
}

Result<Outcome> runPreset(const Invocation& call) {
    TILTH_TRY(const Path file, savePreset(call.query, *call.arguments.text("NAME"), call.warnings));
    return Outcome{.json = {{"files", {file.string()}}}, .summary = fmt::format("Wrote {}\n", file.string())};
}

} // namespace

std::vector<Command> terrainCommands() {
    return {
        {"brush",
         "Sculpt the ground, or paint a material, a scatter or a mask",
         "tilth brush island.xml raise --at 0,0 --at 80,40 --radius 40 --strength 2",
         SceneUse::Changes,
         {{"BRUSH", "", "raise, lower, smooth, flatten, set, ramp, paint or erase"},
          {"--at", "EAST,NORTH", "A place on the stroke; may be repeated", true},
          {"--radius", "M", "30 by default"},
          {"--strength", "S",
           "Metres that a dab raises or lowers, or the share of the way that it goes; 0.5 by default"},
          {"--height", "M", "For set"},
          {"--falloff", "SHARE",
           "Of the radius, over which a dab fades; 1 to raise and lower, and 0.5 otherwise"},
          {"--spacing", "SHARE", "Of the radius, from dab to dab; 0.25 by default"},
          {"--jitter", "SHARE", "Of the radius, by which dabs stray; it also turns their picture"},
          {"--alpha", "FILE", "A picture that shapes each dab, with white for all of it"},
          {"--on", "NAME",
           "A sculpt layer, ground material, scatter or painted mask; the highest sculpt layer by default"}},
         runBrush},
        {"resize",
         "Give the same ground another number of samples",
         "tilth resize island.xml --size 2049x2049",
         SceneUse::Changes,
         {{"--size", "WxH", "Samples; one number stands for both"}},
         runResize,
         [](const Arguments& arguments) {
             return arguments.has("--size") ? Result<>() : fail("--size is required");
         }},
        {"move",
         "Reorder a layer, or give a node another parent",
         "tilth move island.xml terrace --before erosion",
         SceneUse::Changes,
         {{"NAME", "", "Its name or path"},
          {"--before", "NAME", "Otherwise it goes last"},
          {"--parent", "NAME", "Its new holder, or / for the scene"}},
         runMove},
        {"duplicate",
         "Copy a node and all that it holds",
         "tilth duplicate island.xml noise",
         SceneUse::Changes,
         {{"NAME", "", "Its name or path"}},
         runDuplicate},
        {"preset",
         "Keep the scene as a preset of your own",
         "tilth preset island.xml my-island",
         SceneUse::Reads,
         {{"NAME", "", "For tilth new --preset"}},
         runPreset},
    };
}

} // namespace tilth
