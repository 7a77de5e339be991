#pragma once

#include <benchmark/benchmark.h>

namespace tilth::bench {

/// Registers a benchmark that is timed by the wall clock, and reports its peak memory. It keeps exactly this
/// name in reports, and after a run each NAME/tilth is compared with the other NAME/ entries.
bool add(const char* name, void (*run)(benchmark::State&));

} // namespace tilth::bench
