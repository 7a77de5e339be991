#pragma once

#include "base/Job.h"

#include <QObject>

#include <list>
#include <memory>
#include <optional>
#include <thread>

namespace tilth {

/// Runs one piece of work at a time off the UI thread. Starting another cancels the one before, and cancelled
/// work never reaches the UI.
class BackgroundTask : public QObject {
    Q_OBJECT
public:
    using UiStep = std::function<void()>;
    /// Queues a step for the UI thread; it is dropped if the work has been cancelled by then.
    using Post = std::function<void(UiStep)>;
    /// Runs on the worker, and returns the UI thread's last step.
    using Work = std::function<UiStep(const Job&, const Post&)>;

    using QObject::QObject;

    void start(const QString& label, Work work);
    /// Returns at once; the worker winds down by itself.
    void cancel();
    /// Destroys a value on the worker, since freeing a large scene takes about as long as reading it.
    template <class T>
    void discard(T value) {
        start({}, [held = std::make_shared<std::optional<T>>(std::move(value))](const Job&, const Post&) {
            held->reset();
            return [] {};
        });
    }

    bool isRunning() const { return running_; }
    const QString& label() const { return label_; }

signals:
    void runningChanged();
    void progressed(double fraction);
    /// The work threw, as it does when memory runs out.
    void failed(const QString& cause);

private:
    void setRunning(bool running);

    QString label_;
    bool running_ = false;
    std::list<std::jthread> workers_; // The current one is last. Destruction stops and joins them all.
};

} // namespace tilth
