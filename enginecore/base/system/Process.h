#pragma once

#include <cstdint>
#include <cstdio>
#include <stop_token>

// What Tilth's programs set up for their whole process. No library may call these.
namespace tilth {

/// The first Ctrl-C asks the work to stop, so that it can tidy up; a second one, or five seconds in a library
/// that cannot be stopped, ends the program. Call it before any thread starts.
std::stop_token stopOnInterrupt();

/// A limit on the size of files then gives an error, like a full disk.
void outliveFileSizeLimit();

bool errorsGoToTerminal();

/// Allocations fail beyond so many bytes, and a crash leaves no core file.
void confineProcess(std::uint64_t bytes);

/// Standard output, for the caller alone: whatever else is printed goes to standard error. Null on failure.
std::FILE* takeStandardOutput();

} // namespace tilth
