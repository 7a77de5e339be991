#pragma once

#include "project/Evaluation.h"

#include <condition_variable>
#include <mutex>
#include <thread>

namespace tilth {

/// Evaluates the newest version of a project on a thread of its own.
///
/// A request replaces any that is waiting. Slow work gives a coarse result first, and its full pass is
/// cancelled by the next request. Quick passes always finish, so that a stream of requests still shows
/// results.
class LiveEvaluator {
public:
    /// Both are called on other threads. Cancelled work delivers nothing.
    using Delivery = std::function<void(Result<Evaluation>)>;
    LiveEvaluator(Delivery deliver, Job::ProgressSink progress);
    ~LiveEvaluator();

    void request(Project project, Display display);
    /// Stops a slow pass, which leaves its coarse result as the last.
    void cancel();

private:
    struct Request {
        Project project;
        Display display;
    };

    void serve(const std::stop_token& closing);
    bool staysQuiet(const std::stop_token& closing);
    void pass(const Request& request, Detail detail, const Job& job);

    Delivery deliver_;
    Job::ProgressSink progress_;
    StageCache cache_; // The worker's alone.

    std::mutex mutex_;
    std::condition_variable_any wake_;
    std::optional<Request> waiting_;
    std::stop_source slowPass_;
    std::jthread worker_; // Last, so that it ends before what it uses.
};

} // namespace tilth
