#pragma once

#include "base/Job.h"

#include <iosfwd>

namespace tilth {

enum ExitStatus { Success = 0, Failure = 1, WrongUsage = 2 };

struct Terminal {
    std::ostream& out;
    std::ostream& errors;
    /// Called before anything is printed, to take down a progress bar.
    std::function<void()> workEnded;
};

/// All of `tilth` but its process: parses the words after the program's name, opens the scene, runs the
/// command, saves what it changed and prints the result.
ExitStatus runCommandLine(const std::vector<std::string>& words, const Terminal& terminal,
                          const Job& job = {});

} // namespace tilth
