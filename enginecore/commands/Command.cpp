#include "commands/Command.h"

namespace tilth {

const std::vector<Command>& commands() {
    static const std::vector<Command> all{
        newCommand(),    importCommand(), fieldsCommand(),  setCommand(),  addCommand(),
        removeCommand(), infoCommand(),   profileCommand(), planCommand(), coverageCommand(),
        curveCommand(),  exportCommand(), renderCommand(),
    };
    return all;
}

} // namespace tilth
