#pragma once

#include "drawing/LiveView.h"
#include "project/Comparing.h"
#include "session/Session.h"

#include <QFileSystemWatcher>

namespace tilth {

/// Keeps the session's project evaluated, and holds the last good result on the UI thread.
class LiveResults : public QObject {
    Q_OBJECT
public:
    explicit LiveResults(Session& session);

    /// Empty until the first result of a newly opened scene.
    const SceneView& latest() const { return latest_; }
    /// True once latest() is of the session's project, at full detail.
    bool isCurrent() const;
    /// True while a slow pass is under way.
    bool isRefining() const { return latest_.detail == Detail::Coarse && !cancelled_; }
    void cancel();
    /// Processes events until isCurrent(), for as long as `goesOn`. It starts a cancelled slow pass again.
    Result<> awaitCurrent(const std::function<bool()>& goesOn);

    const Display& display() const { return display_; }
    void setDisplay(const Display& display);

    /// Of the selected node, until another is selected. latest() is then of a project that is not the
    /// session's.
    void compare(Comparison comparison);
    Comparison comparison() const { return comparison_; }

    const Moment& moment() const { return moment_; }
    void setMoment(Moment moment);
    /// Round which endless land is made.
    void setEye(glm::dvec3 eye);
    /// The latest result at that moment.
    const DrawList& frame() const;

signals:
    /// `isFirst` for the first result of a newly opened scene.
    void changed(bool isFirst);
    void progressed(double fraction);
    void momentChanged();
    void comparisonChanged();

private:
    void request();
    void receive(const Result<SceneView>& result);

    Session& session_;
    Display display_{.isLenient = true};
    Comparison comparison_ = Comparison::WithIt;
    std::uint64_t requested_ = 0; // The version of the project that was last asked for.
    SceneView latest_;
    Moment moment_;
    std::optional<glm::dvec3> eye_;
    mutable std::optional<DrawList> frame_;
    Warnings told_;
    bool awaitingFirst_ = true;
    bool cancelled_ = false;
    int scene_ = 0; // Counts opened scenes, so that late results of an earlier one can be told.
    std::unique_ptr<LiveView> view_;
    QFileSystemWatcher watcher_; // Of the models and pictures that are shown.
    BackgroundTask sweeper_;
};

} // namespace tilth
