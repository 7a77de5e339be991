#pragma once

#include "evaluation/Evaluator.h"
#include "importers/FileKinds.h"
#include "project/History.h"
#include "session/BackgroundTask.h"
#include "terrain/Ground.h"

namespace tilth {

/// The open scene on the UI thread: its history, its file and the selection. It knows no feature; panels hand
/// it edits from the project module.
class Session : public QObject {
    Q_OBJECT
public:
    using Edit = std::function<Result<Project>(const Project&)>;
    /// Shows a step of slow work; it may be called on the worker.
    using Show = std::function<void(const Project&)>;
    using SlowEdit = std::function<Result<Project>(const Query&, const Show&, Warnings&)>;

    Session();

    /// With any preview.
    const Project& project() const { return history_.current(); }
    const History& history() const { return history_; }
    /// About the last committed project. The picture, jobs and exports all share its evaluator.
    Query query() const { return Query(history_.committed(), {}, evaluator_); }
    const std::shared_ptr<Evaluator>& evaluator() const { return evaluator_; }
    /// Empty until the scene is saved.
    const QString& file() const { return file_; }

    /// Starts afresh with no history. A scene that exists nowhere yet is `unsaved`.
    void reset(Project project, const QString& file, bool unsaved = false);
    void markSaved(const Project& project, const QString& file);

    /// Each applies to the last committed project. A refusal becomes a notice.
    bool edit(const QString& label, const Edit& change);
    void preview(const Edit& change);
    /// The time that the scene is posed at. An edit of a parameter that has keys sets its key there.
    double seconds() const { return seconds_; }
    /// Poses the scene, which is no edit. Lines are draped over `ground`, which may be null.
    void setSeconds(double seconds, SharedGround ground);
    /// Takes over what follows from `basis` without being an edit, if the scene still is that.
    void amend(const Project& basis, const Project& settled);
    /// Ends a drag, and leaves no trace of it.
    void abandon();

    /// Runs work on the scene as it is now. Edits go on meanwhile, and only cancelJob() or another scene
    /// stops it. There is one at a time.
    void startJob(const QString& label,
                  std::function<BackgroundTask::UiStep(const Query&, const Show&)> work);
    void cancelJob();
    /// As one step, on top of whatever was edited since `start`.
    void editSince(const Project& start, const QString& label, const Result<Project>& changed,
                   const BackgroundTask::UiStep& then = {});
    /// Both of those.
    void editInBackground(const QString& label, SlowEdit change, BackgroundTask::UiStep then = {});
    void undo();
    void redo();

    /// The last of the selection. Null if nothing is selected, or the node is gone.
    const Node* selected() const { return selection_.empty() ? nullptr : project().find(selection_.back()); }
    /// It may name nodes that are gone, and that an undo would bring back.
    const std::vector<Id>& selection() const { return selection_; }
    void select(Id id) { select(id == Id::None ? std::vector<Id>{} : std::vector{id}); }
    void select(std::vector<Id> ids);

    /// True if the scene has its one node of this kind already, which is then selected.
    bool selectIfOnly(const Kind& kind);

    BackgroundTask& job() { return job_; }
    void notifyAll(const Warnings& warnings);

signals:
    void projectChanged();
    /// Another scene was opened; sent before projectChanged.
    void replaced();
    void selectionChanged();
    void fileChanged();
    /// A panel asks the window to show this table's columns, and then to use it.
    void tableChosen(const QString& file, FileKind kind);
    void notice(const QString& text, bool isProblem);

private:
    void endDrag();
    /// With its changes keyed, and posed.
    Result<Project> edited(const Edit& change) const;
    Project posed(const Project& project) const;

    History history_;
    std::shared_ptr<Evaluator> evaluator_ = std::make_shared<Evaluator>();
    enum class Preview { None, OfDrag, OfJob } preview_ = Preview::None;
    BackgroundTask::UiStep afterDrag_;
    QString file_;
    double seconds_ = 0;
    SharedGround ground_;
    std::vector<Id> selection_;
    BackgroundTask job_;
    BackgroundTask sweeper_;
};

} // namespace tilth
