#pragma once

#include "commands/Command.h"

namespace tilth {

struct Call {
    const Command* command = nullptr;
    std::string answer; ///< Instead of a command: the text for --help or --version.
    std::string scene;
    Arguments arguments;
    int threads = 0;
};

/// Matches words against the command table. Any failure is wrong usage.
Result<Call> parseCall(std::vector<std::string> words, bool namesScene = true);

} // namespace tilth
