#include "project/LiveEvaluator.h"

namespace tilth {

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
        const bool isSlow = needsCoarsePass(request.project, cache_);
        if (isSlow)
            pass(request, Detail::Coarse, quick);
        pass(request, Detail::Full, isSlow ? slow : quick);
    }
}

void LiveEvaluator::pass(const Request& request, Detail detail, const Job& job) {
    try {
        Result<Evaluation> result = evaluate(request.project, request.display, detail, cache_, job);
        if (result || !result.error().cancelled)
            deliver_(std::move(result));
    } catch (const std::bad_alloc&) {
        deliver_(fail("there is not enough memory for this scene; try fewer columns and rows"));
    }
}

} // namespace tilth
