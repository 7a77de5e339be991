#include "commands/Command.h"

#include "base/Guard.h"
#include "base/Parallel.h"

namespace tilth {

const std::vector<Command>& commands() {
    static const std::vector<Command> all{
        newCommand(),      importCommand(), fieldsCommand(),    setCommand(),      addCommand(),
        removeCommand(),   moveCommand(),   duplicateCommand(), brushCommand(),    presetCommand(),
        relinkCommand(),   infoCommand(),   profileCommand(),   planCommand(),     coverageCommand(),
        curveCommand(),    linksCommand(),  seasonCommand(),    exportCommand(),   renderCommand(),
        simulateCommand(), dropCommand(),   lawsCommand(),      describeCommand(),
    };
    return all;
}

Result<Outcome> runGuarded(int threads, const std::function<Result<Outcome>()>& work) {
    Result<Outcome> outcome = Outcome{};
    TILTH_CHECK(guarded([&] { withThreads(threads, [&] { outcome = work(); }); }));
    return outcome;
}

} // namespace tilth
