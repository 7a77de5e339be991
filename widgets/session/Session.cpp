#include "session/Session.h"

#include "common/Strings.h"
#include "project/Animation.h"
#include "project/Merge.h"
#include "project/NodeKinds.h"
#include "scene/SceneActions.h"

namespace tilth {

Session::Session() {
    connect(&job_, &BackgroundTask::failed, this, [this](const QString& cause) {
        cancelJob();
        emit notice(cause, true);
    });
}

void Session::reset(Project project, const QString& file, bool unsaved) {
    const QString stopped = job_.isRunning() ? job_.label() : QString();
    job_.cancel();
    preview_ = Preview::None;
    afterDrag_ = {};
    seconds_ = 0;
    ground_ = nullptr;
    project = posed(project);
    sweeper_.discard(std::pair(std::exchange(history_, History(std::move(project))),
                               std::exchange(evaluator_, std::make_shared<Evaluator>())));
    if (unsaved)
        history_.markSaved({});
    file_ = file;
    selection_.clear();
    emit replaced();
    emit projectChanged();
    emit selectionChanged();
    emit fileChanged();
    if (!stopped.isEmpty())
        emit notice(tr("“%1” was stopped, since its scene was closed.").arg(stopped), true);
}

void Session::markSaved(const Project& project, const QString& file) {
    history_.markSaved(project);
    file_ = file;
    emit fileChanged();
}

Project Session::posed(const Project& project) const {
    Warnings toldWhenDrawn;
    return posedAt(project, seconds_, ground_.get(), toldWhenDrawn);
}

Result<Project> Session::edited(const Edit& change) const {
    TILTH_TRY(Project changed, change(history_.committed()));
    TILTH_TRY(changed, withChangesKeyed(history_.committed(), std::move(changed), seconds_));
    return posed(changed);
}

void Session::setSeconds(double seconds, SharedGround ground) {
    seconds_ = seconds;
    ground_ = std::move(ground);
    const Project basis = history_.committed();
    amend(basis, posed(basis));
}

bool Session::edit(const QString& label, const Edit& change) {
    Result<Project> changed = edited(change);
    if (!changed) {
        abandon();
        emit notice(toQString(changed.error().message), true);
        return false;
    }
    history_.commit(*std::move(changed), label.toStdString());
    endDrag();
    return true;
}

void Session::preview(const Edit& change) {
    if (Result<Project> changed = edited(change)) {
        history_.preview(*std::move(changed));
        preview_ = Preview::OfDrag;
        emit projectChanged();
    }
}

void Session::amend(const Project& basis, const Project& settled) {
    if (preview_ != Preview::None || job_.isRunning() || !history_.committed().isSameVersion(basis) ||
        settled.isSameVersion(basis))
        return;
    history_.amend(settled);
    emit projectChanged();
}

void Session::abandon() {
    history_.discardPreview();
    endDrag();
}

void Session::endDrag() {
    preview_ = Preview::None;
    // What an undo brings back was posed at another time.
    if (const Project now = posed(history_.committed()); !now.isSameVersion(history_.committed()))
        history_.amend(now);
    emit projectChanged();
    if (afterDrag_)
        std::exchange(afterDrag_, {})();
}

void Session::startJob(const QString& label,
                       std::function<BackgroundTask::UiStep(const Query&, const Show&)> work) {
    if (job_.isRunning()) {
        emit notice(
            tr("“%1” is still running. Wait for it, or cancel it in the status bar.").arg(job_.label()),
            true);
        return;
    }
    job_.start(label, [this, start = query(), work = std::move(work)](const Job& job,
                                                                      const BackgroundTask::Post& post) {
        return work(start.during(job), [&](const Project& step) {
            post([this, step, basis = start.project] {
                // Its steps know nothing of later edits, and would hide them.
                if (preview_ == Preview::OfDrag || !history_.committed().isSameVersion(basis))
                    return;
                history_.preview(step);
                preview_ = Preview::OfJob;
                emit projectChanged();
            });
        });
    });
}

void Session::cancelJob() {
    job_.cancel();
    if (preview_ == Preview::OfJob)
        abandon();
}

void Session::editSince(const Project& start, const QString& label, const Result<Project>& changed,
                        const BackgroundTask::UiStep& then) {
    // A drag works from the project that it began on, and would take the result back.
    if (preview_ == Preview::OfDrag) {
        afterDrag_ = [=, this] { editSince(start, label, changed, then); };
        return;
    }
    const bool isLate = !history_.committed().isSameVersion(start);
    if (!edit(label,
              [&](const Project& now) { return changed ? withChangesOf(now, start, *changed) : changed; }))
        return;
    if (isLate)
        emit notice(
            tr("“%1” worked on the scene as it was when it began. Your later edits are kept.").arg(label),
            false);
    if (then)
        then();
}

void Session::editInBackground(const QString& label, SlowEdit change, BackgroundTask::UiStep then) {
    startJob(label, [this, label, change = std::move(change), then = std::move(then)](const Query& query,
                                                                                      const Show& show) {
        Warnings warnings;
        const Result<Project> changed = change(query, show, warnings);
        return [=, this, start = query.project] {
            editSince(start, label, changed, [=, this] {
                notifyAll(warnings);
                if (then)
                    then();
            });
        };
    });
}

void Session::undo() {
    // While work is shown but not yet recorded, undoing means taking that back.
    if (preview_ == Preview::OfJob)
        job_.cancel();
    else
        history_.undo();
    abandon();
}

void Session::redo() {
    history_.redo();
    abandon();
}

void Session::select(std::vector<Id> ids) {
    if (ids == selection_)
        return;
    selection_ = std::move(ids);
    emit selectionChanged();
}

bool Session::selectIfOnly(const Kind& kind) {
    const Node* node = findNodeKind(kind.name)->single ? project().only(kind) : nullptr;
    if (node)
        select(node->id);
    return node != nullptr;
}

void Session::notifyAll(const Warnings& warnings) {
    if (!warnings.empty())
        emit notice(toQString(fmt::format("{}", fmt::join(warnings, "\n"))), true);
}

} // namespace tilth
