#include "commands/CommandLine.h"

#include "commands/Running.h"

#include <algorithm>
#include <ostream>

namespace tilth {
namespace {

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
