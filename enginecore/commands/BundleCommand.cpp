#include "base/Text.h"
#include "commands/Command.h"
#include "exporters/bundle/Bundle.h"

namespace tilth {
namespace {

Result<std::vector<Target>> targetsOf(const Invocation& call) {
    std::vector<Target> targets = call.project.every<Target>();
    if (const auto name = call.arguments.text("--for")) {
        TILTH_TRY(const Value chosen, Target::kind().find("for")->parse(*name).at("--for"));
        const auto engine = Target::Engine(std::get<int>(chosen));
        if (call.arguments.has("FOLDER"))
            return std::vector{Target{engine, *call.arguments.text("FOLDER")}};
        std::erase_if(targets, [&](const Target& target) { return target.engine != engine; });
    }
    if (targets.empty())
        return fail("the scene remembers no such target; give a FOLDER and --for");
    return targets;
}

Result<Outcome> runBundle(const Invocation& call) {
    TILTH_TRY(const std::vector<Target> targets, targetsOf(call));
    Outcome outcome{
        .json = {{"files", Json::array()}, {"written", Json::array()}, {"removed", Json::array()}}};
    const auto count = double(targets.size());
    for (int done = 0; const Target& target : targets) {
        TILTH_TRY(const BundleReport report,
                  sendBundle(call.query.part(done / count, (done + 1) / count), target));
        ++done;
        call.warnings += report.warnings;
        for (const auto& [key, files] :
             {std::pair{"files", &report.files}, {"written", &report.written}, {"removed", &report.removed}})
            for (const Path& file : *files)
                outcome.json[key].push_back(file.string());
        const Destination& destination = Destination::of(target.engine);
        outcome.summary +=
            fmt::format("Sent to {} in {}: {} of {} changed\n", destination.label, target.folder,
                        report.written.size(), counted(std::ssize(report.files), "file"));
        if (call.arguments.has("FOLDER"))
            outcome.summary += fmt::format("{}\n", destination.nextStep);
    }
    TILTH_TRY(const Project remembered,
              call.arguments.has("--once") ? call.project : withTarget(call.project, targets.front()));
    if (!remembered.isSameVersion(call.project))
        outcome.project = remembered;
    return outcome;
}

} // namespace

Command bundleCommand() {
    return {"bundle",
            "Send the whole scene to an engine, with what builds it as a level there",
            "tilth bundle island.xml island-level --for godot",
            SceneUse::Changes,
            {{.name = "FOLDER",
              .help = "The scene remembers it. With none, all that it remembers are brought up to date",
              .isOptional = true},
             {"--for", "ENGINE", "blender, godot, unity, unreal or gazebo"},
             {"--once", "", "Do not remember the folder"}},
            runBundle,
            [](const Arguments& arguments) {
                return !arguments.has("FOLDER") || arguments.has("--for")
                           ? Result<>()
                           : fail("--for is required with a FOLDER");
            }};
}

} // namespace tilth
