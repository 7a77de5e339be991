#include "session/Session.h"

#include "common/Strings.h"
#include "project/NodeKinds.h"
#include "scene/SceneActions.h"

namespace tilth {

Session::Session() {
    connect(&slowEdit_, &BackgroundTask::failed, this, [this](const QString& cause) {
        abandon();
        emit notice(cause, true);
    });
}

void Session::reset(Project project, const QString& file, bool unsaved) {
    slowEdit_.cancel();
    sweeper_.discard(std::exchange(history_, History(std::move(project))));
    if (unsaved)
        history_.markSaved({});
    file_ = file;
    selection_.clear();
    emit replaced();
    emit projectChanged();
    emit selectionChanged();
    emit fileChanged();
}

void Session::markSaved(const Project& project, const QString& file) {
    history_.markSaved(project);
    file_ = file;
    emit fileChanged();
}

bool Session::edit(const QString& label, const Edit& change) {
    slowEdit_.cancel();
    Result<Project> changed = change(history_.committed());
    if (!changed) {
        abandon();
        emit notice(toQString(changed.error().message), true);
        return false;
    }
    history_.commit(*std::move(changed), label.toStdString());
    emit projectChanged();
    return true;
}

void Session::preview(const Edit& change) {
    slowEdit_.cancel();
    if (Result<Project> changed = change(history_.committed())) {
        history_.preview(*std::move(changed));
        emit projectChanged();
    }
}

void Session::abandon() {
    slowEdit_.cancel();
    history_.discardPreview();
    emit projectChanged();
}

void Session::editInBackground(const QString& label, SlowEdit change, BackgroundTask::UiStep then) {
    slowEdit_.start(label, [this, label, start = history_.committed(), change = std::move(change),
                            then = std::move(then)](const Job& job, const BackgroundTask::Post& post) {
        const Show show = [&](const Project& step) {
            post([this, step] {
                history_.preview(step);
                emit projectChanged();
            });
        };
        Warnings warnings;
        Result<Project> changed = change(start, job, show, warnings);
        return [this, label, changed, warnings, then] {
            if (!edit(label, [&](const Project&) -> const Result<Project>& { return changed; }))
                return;
            notifyAll(warnings);
            if (then)
                then();
        };
    });
}

void Session::undo() {
    // While work is shown but not yet recorded, undoing means taking that back.
    if (!slowEdit_.isRunning())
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
