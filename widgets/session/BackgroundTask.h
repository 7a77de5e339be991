#pragma once

#include "base/Job.h"

#include <QObject>

#include <list>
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
    bool isRunning() const { return running_; }
    const QString& label() const { return label_; }

signals:
    void runningChanged();
    void progressed(double fraction);
    void outOfMemory();

private:
    void setRunning(bool running);

    QString label_;
    bool running_ = false;
    std::list<std::jthread> workers_; // The current one is last. Destruction stops and joins them all.
};

} // namespace tilth
