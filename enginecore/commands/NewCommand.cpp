#include "commands/Command.h"
#include "documents/Presets.h"
#include "project/Edits.h"
#include "terrain/Terrain.h"

namespace tilth {
namespace {

Result<Project> withGrid(const Project& project, const Arguments& arguments) {
    TILTH_TRY(const auto size, arguments.pair("--size", 'x'));
    TILTH_TRY(const auto cell, arguments.number("--cell"));
    if (!size && !cell)
        return project;
    Terrain terrain = project.only<Terrain>() ? *project.only<Terrain>() : Terrain{};
    terrain.columns = size ? size->x : terrain.columns;
    terrain.rows = size ? size->y : terrain.rows;
    terrain.cell = cell.value_or(terrain.cell);
    return setOnly(project, terrain);
}

Result<Outcome> runNew(const Invocation& call) {
    TILTH_TRY(Project project,
              loadPreset(call.arguments.text("--preset").value_or(std::string(defaultPreset))));
    TILTH_TRY(project, withGrid(project, call.arguments));
    TILTH_TRY(project, setFromText(project, call.arguments.list("--set")));
    return Outcome{project};
}

} // namespace

Command newCommand() {
    return {"new",
            "Make a scene",
            "tilth new island.xml --preset island --set noise.seed=12",
            SceneUse::Creates,
            {{"--preset", "NAME", "Start from hills (the default), island or empty"},
             {"--size", "WxH", "Samples from west to east and from north to south"},
             {"--cell", "METRES", "The distance between samples"},
             {"--set", "NAME.KEY=VALUE", "Change a parameter; may be repeated", true},
             {"--force", "", "Replace the file if it exists"}},
            runNew};
}

} // namespace tilth
