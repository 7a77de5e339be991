#include "commands/Running.h"

#include "base/Text.h"
#include "base/system/FileLock.h"
#include "evaluation/AnimatedScene.h"
#include "evaluation/SceneInstances.h"
#include "scenefile/SceneFile.h"

#include <algorithm>

namespace tilth {
namespace {

bool changesScene(const Call& call) {
    return call.command->use == SceneUse::Changes ||
           std::ranges::any_of(words(call.command->savesWith),
                               [&](std::string_view flag) { return call.arguments.has(flag); });
}

/// It waits for no one, unless a save took the scene's old data away in the middle of the reading.
Result<Project> loadUnlocked(const Path& file, const Job& job, Warnings& warnings) {
    if (Result<Project> project = loadScene(file, warnings, job))
        return project;
    warnings.clear();
    TILTH_TRY(const FileLock lock, FileLock::take(file, job));
    return loadScene(file, warnings, job);
}

/// A command's own files are in place before the scene is saved, and stay if that fails.
Error withFilesWritten(Error error, const Outcome& outcome) {
    if (const Json files = outcome.json.value("files", Json::array()); !files.empty())
        error.message +=
            fmt::format("; the scene is as it was, but {}{} in place", files[0].get<std::string>(),
                        files.size() == 1 ? " is" : fmt::format(" and {} more are", files.size() - 1));
    return error;
}

} // namespace

Result<Outcome> runOnProject(const Query& query, const Call& call, Warnings& warnings) {
    Project project = call.command->use == SceneUse::Creates ? Project() : query.project;
    if (call.command->use == SceneUse::Reads && !changesScene(call)) {
        TILTH_TRY(project, sceneAt(query, 0, warnings));
    }
    TILTH_TRY(Outcome outcome, call.command->run({query.about(project), call.arguments, warnings}));
    if (outcome.project) {
        TILTH_TRY(outcome.project, settledProjectOf(query.about(*outcome.project)));
    }
    return outcome;
}

Result<Outcome> runOnFile(const Call& call, const Job& job, Warnings& warnings) {
    const SceneUse use = call.command->use;
    const bool changes = changesScene(call);
    const bool isNew = use == SceneUse::Creates && !call.arguments.has("--force");
    if (isNew)
        TILTH_CHECK(checkAbsent(call.scene));
    TILTH_TRY(const FileLock lock,
              changes || use == SceneUse::Creates ? FileLock::take(call.scene, job) : FileLock());
    Project project;
    if (changes || use == SceneUse::Reads) {
        TILTH_TRY(project,
                  changes ? loadScene(call.scene, warnings, job) : loadUnlocked(call.scene, job, warnings));
    }
    TILTH_TRY(Outcome outcome, runOnProject(Query(project, job), call, warnings));
    if (outcome.project) {
        if (const auto saved = saveScene(*outcome.project, call.scene,
                                         isNew ? Existing::Refuse : Existing::Replace, job.silent());
            !saved)
            return withFilesWritten(saved.error(), outcome);
        outcome.json["scene"] = call.scene;
        outcome.summary += fmt::format("Saved {}\n", call.scene);
    }
    return outcome;
}

} // namespace tilth
