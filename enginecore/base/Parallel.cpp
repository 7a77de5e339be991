#include "base/Parallel.h"

#include <tbb/global_control.h>
#include <tbb/parallel_for.h>
#include <tbb/task_arena.h>

#include <atomic>
#include <future>

namespace tilth {

#ifndef __SANITIZE_THREAD__
void parallelFor(int count, const std::function<void(int)>& work) {
    if (count == 1)
        work(0);
    else
        tbb::parallel_for(0, count, work);
}
#else
// The sanitizer cannot see how the system's TBB hands work over, so here plain threads share it out.
void parallelFor(int count, const std::function<void(int)>& work) {
    std::vector<std::future<void>> shares;
    for (int first = 0, step = std::min(count, 3); first < step; ++first)
        shares.push_back(std::async(step == 1 ? std::launch::deferred : std::launch::async, [=, &work] {
            for (int index = first; index < count; index += step)
                work(index);
        }));
    for (std::future<void>& share : shares)
        share.get();
}
#endif

int threadCount() {
    return tbb::this_task_arena::max_concurrency();
}

Result<> parallelFor(int count, const Job& job, const std::function<void(int)>& work) {
    std::atomic<int> done = 0;
    parallelFor(count, [&](int index) {
        if (job.stopped())
            return;
        work(index);
        job.report(double(++done) / count);
    });
    return job.proceed();
}

void withThreads(int threads, const std::function<void()>& work) {
    if (threads == 0) {
        work();
        return;
    }
    const tbb::global_control limit(tbb::global_control::max_allowed_parallelism, threads);
    tbb::task_arena(threads).execute(work);
}

} // namespace tilth
