#include "commands/Command.h"

namespace tilth {

const std::vector<Command>& commands() {
    static const std::vector<Command> all{
        newCommand(),  setCommand(),  addCommand(),    removeCommand(),
        infoCommand(), planCommand(), exportCommand(), renderCommand(),
    };
    return all;
}

} // namespace tilth
