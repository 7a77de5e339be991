#include "commands/Command.h"

#include "base/Guard.h"
#include "base/Parallel.h"

namespace tilth {

const std::vector<Command>& commands() {
    static const std::vector<Command> all = [] {
        std::vector<Command> list;
        for (const std::vector<Command>& some :
             {importCommands(),
              editCommands(),
              terrainCommands(),
              {infoCommand(), profileCommand()},
              sensorCommands(),
              {zonesCommand(), linksCommand(), seasonCommand()},
              readingCommands(),
              {forecastCommand(), exportCommand(), bundleCommand(), renderCommand()},
              physicsCommands(),
              hazardCommands(),
              {describeCommand()}})
            list.insert(list.end(), some.begin(), some.end());
        return list;
    }();
    return all;
}

Result<Outcome> runGuarded(int threads, const std::function<Result<Outcome>()>& work) {
    Result<Outcome> outcome = Outcome{};
    TILTH_CHECK(guarded([&] { withThreads(threads, [&] { outcome = work(); }); }));
    return outcome;
}

} // namespace tilth
