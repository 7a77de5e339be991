#include "commands/CommandLine.h"

#include "base/Text.h"
#include "commands/Usage.h"
#include "evaluation/AnimatedScene.h"
#include "evaluation/SceneInstances.h"
#include "io/FileLock.h"
#include "scenefile/SceneFile.h"

#include <algorithm>
#include <ostream>

namespace tilth {
namespace {

/// It waits for no one, unless a save took the scene's old data away in the middle of the reading.
Result<Project> loadUnlocked(const Path& file, const Job& job, Warnings& warnings) {
    if (Result<Project> project = loadScene(file, warnings, job))
        return project;
    warnings.clear();
    TILTH_TRY(const FileLock lock, FileLock::take(file, job));
    return loadScene(file, warnings, job);
}

Result<Outcome> runOnFile(const Call& call, const Job& job, Warnings& warnings) {
    const Command& command = *call.command;
    const bool changes = command.use == SceneUse::Changes ||
                         std::ranges::any_of(words(command.savesWith),
                                             [&](std::string_view flag) { return call.arguments.has(flag); });
    const bool isNew = command.use == SceneUse::Creates && !call.arguments.has("--force");
    if (isNew)
        TILTH_CHECK(checkAbsent(call.scene));
    TILTH_TRY(const FileLock lock,
              changes || command.use == SceneUse::Creates ? FileLock::take(call.scene, job) : FileLock());
    Project project;
    if (changes || command.use == SceneUse::Reads) {
        TILTH_TRY(project,
                  changes ? loadScene(call.scene, warnings, job) : loadUnlocked(call.scene, job, warnings));
    }
    const Query asSaved(project, job);
    TILTH_TRY(project, changes ? project : sceneAt(asSaved, 0, warnings));
    TILTH_TRY(Outcome outcome, command.run({asSaved.about(project), call.arguments, warnings}));
    if (outcome.project) {
        TILTH_TRY(outcome.project, settledProjectOf(asSaved.about(*outcome.project)));
        TILTH_CHECK(saveScene(*outcome.project, call.scene, isNew ? Existing::Refuse : Existing::Replace,
                              job.silent()));
        outcome.json["scene"] = call.scene;
        outcome.summary += fmt::format("Saved {}\n", call.scene);
    }
    return outcome;
}

void print(const Terminal& terminal, const Result<Outcome>& outcome, const Warnings& warnings, bool asJson) {
    for (const std::string& warning : warnings)
        terminal.errors << "tilth: warning: " << warning << '\n';
    if (!outcome)
        terminal.errors << "tilth: "
                        << (outcome.error().cancelled ? "stopped; nothing was changed"
                                                      : outcome.error().message)
                        << '\n';
    if (asJson) {
        Json json = outcome ? outcome->json : Json{{"error", outcome.error().message}};
        json["warnings"] = warnings;
        terminal.out << json.dump(2, ' ', false, Json::error_handler_t::replace) << '\n';
    } else if (outcome) {
        terminal.out << outcome->summary;
    }
}

} // namespace

ExitStatus runCommandLine(const std::vector<std::string>& words, const Terminal& terminal, const Job& job) {
    const bool asJson = std::ranges::count(words, "--json") > 0;
    const Result<Call> call = parseCall(words);
    if (!call) {
        print(terminal, call.error(), {}, asJson);
        return WrongUsage;
    }
    if (!call->command) {
        terminal.out << call->answer;
        return Success;
    }
    Warnings warnings;
    const Result<Outcome> outcome =
        runGuarded(call->threads, [&] { return runOnFile(*call, job, warnings); });
    if (terminal.workEnded)
        terminal.workEnded();
    print(terminal, outcome, warnings, asJson);
    return outcome ? Success : Failure;
}

} // namespace tilth
