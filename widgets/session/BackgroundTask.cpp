#include "session/BackgroundTask.h"

#include "base/Guard.h"
#include "common/Strings.h"

#include <atomic>

namespace tilth {

void BackgroundTask::start(const QString& label, Work work) {
    cancel();
    label_ = label;
    const auto worker = workers_.emplace(workers_.end());
    *worker = std::jthread([this, worker, work = std::move(work)](const std::stop_token& stop) {
        const Post post = [this, stop](UiStep step) {
            QMetaObject::invokeMethod(this, [stop, step = std::move(step)] {
                if (!stop.stop_requested())
                    step();
            });
        };
        std::atomic<int> shownPercent = -1;
        const Job job(stop, [&](double fraction) {
            if (shownPercent.exchange(int(fraction * 100)) != int(fraction * 100))
                post([this, fraction] { emit progressed(fraction); });
        });
        UiStep last;
        if (const Result<> done = guarded([&] { last = work(job, post); }); !done)
            last = [this, done] { emit failed(toQString(done.error().message)); };
        QMetaObject::invokeMethod(this, [this, worker, last] {
            const bool cancelled = worker->get_stop_token().stop_requested();
            workers_.erase(worker);
            if (cancelled)
                return;
            setRunning(false);
            last();
        });
    });
    setRunning(true);
}

void BackgroundTask::cancel() {
    if (!running_)
        return;
    workers_.back().request_stop();
    setRunning(false);
}

void BackgroundTask::setRunning(bool running) {
    running_ = running;
    emit runningChanged();
}

} // namespace tilth
