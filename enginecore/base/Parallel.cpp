#include "base/Parallel.h"

#include <tbb/global_control.h>
#include <tbb/parallel_for.h>
#include <tbb/task_arena.h>

#include <atomic>

namespace tilth {

void parallelFor(int count, const std::function<void(int)>& work) {
    if (count == 1)
        work(0);
    else
        tbb::parallel_for(0, count, work);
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
