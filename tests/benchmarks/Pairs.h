#pragma once

#include <benchmark/benchmark.h>
#include <string>

namespace tilth::bench {

/// Registers a benchmark that is timed by the wall clock, and reports its peak memory. It keeps exactly this
/// name in reports, and after a run each NAME/tilth is compared with the other NAME/ entries.
bool add(const char* name, void (*run)(benchmark::State&));

/// The same on one thread, as the peer of such a pair is. It adds GROUP-all-cores/tilth too, which has no
/// peer.
bool addOnOneThread(const std::string& group, void (*run)(benchmark::State&));

} // namespace tilth::bench
