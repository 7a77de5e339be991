#include "project/LiveEvaluator.h"

#include "base/Guard.h"
#include "terrain/Terrain.h"

namespace tilth {

namespace {

/// With room for the ground and the layer under it, however large, or each brush stroke would paint them
/// anew.
size_t budgetFor(const Project& project) {
    const auto* terrain = project.only<Terrain>();
    const size_t grid = terrain ? sizeof(float) * terrain->columns * terrain->rows : 0;
    return (size_t(640) << 20) + grid * 9 / 4;
}

} // namespace

LiveEvaluator::LiveEvaluator(Delivery deliver, Job::ProgressSink progress)
    : deliver_(std::move(deliver)),
      progress_(std::move(progress)),
      worker_([this](const std::stop_token& closing) { serve(closing); }) {}

LiveEvaluator::~LiveEvaluator() {
    worker_.request_stop();
    cancel();
}

void LiveEvaluator::request(Project project, Display display) {
    const std::scoped_lock lock(mutex_);
    waiting_ = Request{std::move(project), display};
    slowPass_.request_stop();
    wake_.notify_one();
}

void LiveEvaluator::cancel() {
    const std::scoped_lock lock(mutex_);
    slowPass_.request_stop();
}

void LiveEvaluator::serve(const std::stop_token& closing) {
    while (true) {
        std::unique_lock lock(mutex_);
        wake_.wait(lock, closing, [&] { return waiting_.has_value(); });
        if (closing.stop_requested())
            return;
        const Request request = *std::exchange(waiting_, std::nullopt);
        slowPass_ = {};
        const Job slow(slowPass_.get_token(), progress_);
        lock.unlock();

        const Job quick(closing);
        const Result<> done = guarded([&] {
            cache_.setBudget(budgetFor(request.project));
            if (!needsCoarsePass(request.project, cache_)) {
                pass(request, Detail::Full, quick);
                return;
            }
            pass(request, Detail::Coarse, quick);
            if (staysQuiet(closing))
                pass(request, Detail::Full, slow);
        });
        if (!done)
            deliver_(done.error());
    }
}

/// In the middle of a drag, a slow pass would only be in the way of the next step.
bool LiveEvaluator::staysQuiet(const std::stop_token& closing) {
    constexpr std::chrono::milliseconds pause(40);
    std::unique_lock lock(mutex_);
    return !wake_.wait_for(lock, closing, pause, [&] { return waiting_.has_value(); });
}

void LiveEvaluator::pass(const Request& request, Detail detail, const Job& job) {
    Result<Evaluation> result = evaluate(request.project, request.display, detail, cache_, job);
    if (result || !result.error().cancelled)
        deliver_(std::move(result));
}

} // namespace tilth
