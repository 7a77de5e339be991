#pragma once

#include "base/Job.h"
#include "base/Path.h"

#include <chrono>

namespace tilth {

enum class Channel { Output, Errors };

struct Finished {
    bool succeeded = false;
    std::string written;
};

/// Runs a program, with no shell, and keeps what it writes to one channel. It fails if that cannot start or
/// outlasts `patience`; the message gives the cause only.
Result<Finished> runProgram(const Path& program, std::vector<std::string> arguments, Channel kept,
                            std::chrono::seconds patience, const Job& job);

} // namespace tilth
