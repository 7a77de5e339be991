#pragma once

#include "drawing/SceneView.h"

#include <condition_variable>
#include <mutex>
#include <thread>

namespace tilth {

/// Evaluates the newest version of a project on a thread of its own.
///
/// A request replaces any that is waiting. Slow work gives a coarse result first, and its full pass is
/// cancelled by the next request. Quick passes always finish, so that a stream of requests still shows
/// results.
class LiveView {
public:
    /// Both are called on other threads. Cancelled work delivers nothing.
    using Delivery = std::function<void(Result<SceneView>)>;
    LiveView(Delivery deliver, Job::ProgressSink progress,
             std::shared_ptr<Evaluator> evaluator = std::make_shared<Evaluator>());
    ~LiveView();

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
    Result<SceneView> quickView(Query query, const Display& display) const;
    /// True if it fell short of full detail.
    bool hand(const Query& query, Result<SceneView> view);

    Delivery deliver_;
    Job::ProgressSink progress_;
    std::shared_ptr<Evaluator> evaluator_;
    // The last view at full detail, and the digest of its terrain. They are the worker's alone.
    SceneView lastFull_;
    std::uint64_t lastTerrain_ = 0;
    bool isBehind_ = false; // The last request never got its slow pass, as in a drag.

    std::mutex mutex_;
    std::condition_variable_any wake_;
    std::optional<Request> waiting_;
    std::stop_source slowPass_;
    std::jthread worker_; // Last, so that it ends before what it uses.
};

} // namespace tilth
