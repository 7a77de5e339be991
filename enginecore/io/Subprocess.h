#pragma once

#include "base/Job.h"
#include "io/Files.h"

#include <chrono>

namespace tilth {

/// Runs a program, with no shell, and gives what it wrote to standard output. It fails if that crashes, ends
/// badly or outlasts `patience`; the message gives the cause only.
Result<std::string> outputOf(const Path& program, std::vector<std::string> arguments,
                             std::chrono::seconds patience, const Job& job);

} // namespace tilth
