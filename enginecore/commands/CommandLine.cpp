#include "commands/CommandLine.h"

#include "base/Parallel.h"
#include "commands/Usage.h"
#include "documents/SceneFile.h"

#include <algorithm>
#include <ostream>

namespace tilth {
namespace {

Result<Outcome> runOnFile(const Call& call, const Job& job, Warnings& warnings) {
    const Command& command = *call.command;
    Project project;
    std::error_code unreadable;
    if (command.use == SceneUse::Changes || command.use == SceneUse::Reads) {
        TILTH_TRY(project, loadScene(call.scene, warnings));
    } else if (command.use == SceneUse::Creates && !call.arguments.has("--force") &&
               std::filesystem::exists(call.scene, unreadable)) {
        return fail("{} exists already; add --force to replace it", call.scene);
    }
    TILTH_TRY(Outcome outcome, command.run({project, call.arguments, job, warnings}));
    if (outcome.project) {
        TILTH_CHECK(job.proceed());
        TILTH_CHECK(saveScene(*outcome.project, call.scene));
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
