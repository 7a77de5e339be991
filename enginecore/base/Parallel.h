#pragma once

#include "base/Job.h"

#include <functional>

namespace tilth {

/// Calls `work(i)` for each i below `count`, in any order and on any thread. Results stay independent of the
/// thread count as long as each call writes only its own output.
void parallelFor(int count, const std::function<void(int)>& work);

/// The same with progress; once the job is stopped, the remaining calls are skipped.
Result<> parallelFor(int count, const Job& job, const std::function<void(int)>& work);

/// How many threads a parallelFor would use here.
int threadCount();

/// Runs `work` with this many threads for its parallelFor calls; 0 means one per core.
void withThreads(int threads, const std::function<void()>& work);

} // namespace tilth
