#include "base/Text.h"
#include "commands/Command.h"
#include "evaluation/GroundProducts.h"
#include "exporters/SceneExport.h"
#include "operations/Brush.h"
#include "project/Names.h"
#include "project/SceneEdits.h"
#include "terrain/Spline.h"

namespace tilth {

namespace {

Result<Outcome> runBrush(const Invocation& call) {
    TILTH_TRY(const auto mode, call.arguments.choice("BRUSH", {Brush::names.begin(), Brush::names.end()}));
    Brush brush{Brush::Mode(std::ranges::find(Brush::names, *mode) - Brush::names.begin())};
    for (const auto& [flag, value] : {std::pair{"--radius", &brush.radius},
                                      {"--strength", &brush.strength},
                                      {"--height", &brush.height}}) {
        TILTH_TRY(const auto given, call.arguments.number(flag));
        *value = given.value_or(*value);
        if (std::abs(*value) > 1e6 || (value != &brush.height && *value <= 0))
            return fail("{}: {} is out of range", flag, formatNumber(*value));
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
         "Sculpt the ground, or paint a mask",
         "tilth brush island.xml raise --at 0,0 --at 80,40 --radius 40 --strength 2",
         SceneUse::Changes,
         {{"BRUSH", "", "raise, lower, smooth, flatten, set, ramp, paint or erase"},
          {"--at", "EAST,NORTH", "A place on the stroke; may be repeated", true},
          {"--radius", "M", "30 by default"},
          {"--strength", "S",
           "Metres that a dab raises or lowers, or the share of the way that it goes; 0.5 by default"},
          {"--height", "M", "For set"},
          {"--on", "NAME", "A sculpt layer or a painted mask; the highest sculpt layer by default"}},
         runBrush},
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
