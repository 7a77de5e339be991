#include "session/LiveResults.h"

#include "common/Strings.h"
#include "project/Animation.h"

#include <QCoreApplication>
#include <QFileInfo>
#include <QMetaObject>
#include <QTimer>

namespace tilth {

LiveResults::LiveResults(Session& session) : session_(session) {
    const auto startAfresh = [this] {
        awaitingFirst_ = true;
        told_.clear();
        display_.allowsShaders = false;
        eye_.reset();
        setMoment({});
        if (view_)
            view_->cancel();
        sweeper_.discard(std::move(view_));
        view_ = std::make_unique<LiveView>(
            [this, scene = ++scene_](Result<SceneView> result) {
                QMetaObject::invokeMethod(this, [this, scene, result = std::move(result)] {
                    if (scene == scene_)
                        receive(result);
                });
            },
            [this](double fraction) { emit progressed(fraction); }, session_.evaluator());
    };
    startAfresh();
    connect(&watcher_, &QFileSystemWatcher::fileChanged, this, [this] {
        constexpr int writingMs = 300; // The program that changed it may not have finished.
        QTimer::singleShot(writingMs, this, &LiveResults::request);
    });
    connect(&session, &Session::replaced, this, startAfresh);
    connect(&session, &Session::projectChanged, this, &LiveResults::request);
    for (const auto leaves : {&Session::selectionChanged, &Session::replaced})
        connect(&session, leaves, this, [this] { compare(Comparison::WithIt); });
}

bool LiveResults::isCurrent() const {
    return latest_.detail == Detail::Full && latest_.project.version() == requested_ &&
           latest_.display == display_;
}

void LiveResults::cancel() {
    view_->cancel();
    cancelled_ = true;
    emit changed(false);
}

Result<> LiveResults::awaitCurrent(const std::function<bool()>& goesOn) {
    if (cancelled_ && !isCurrent())
        request();
    while (!isCurrent()) {
        if (cancelled_)
            return fail("the scene could not be built at full detail");
        if (!goesOn())
            return Error{"cancelled", true};
        if (!isCurrent() && !cancelled_) // `goesOn` may have processed the very event.
            QCoreApplication::processEvents(QEventLoop::WaitForMoreEvents);
    }
    return {};
}

void LiveResults::setDisplay(const Display& display) {
    if (std::exchange(display_, display) != display)
        request();
}

void LiveResults::compare(Comparison comparison) {
    if (std::exchange(comparison_, comparison) == comparison)
        return;
    request();
    emit comparisonChanged();
}

void LiveResults::request() {
    cancelled_ = false;
    const Project shown =
        compared(session_.project(), session_.selected() ? session_.selected()->id : Id::None, comparison_);
    requested_ = shown.version();
    view_->request(shown, display_);
}

void LiveResults::receive(const Result<SceneView>& result) {
    if (!result) {
        cancel();
        emit session_.notice(toQString(result.error().message), true);
        return;
    }
    SceneView outdated = std::exchange(latest_, *result);
    frame_.reset();
    const QStringList watched = watcher_.files();
    for (const FileStamp& stamp : latest_.instances->files())
        if (const QString file = fromPath(stamp.file); !watched.contains(file) && QFileInfo::exists(file))
            watcher_.addPath(file);
    Warnings fresh = latest_.warnings;
    posedAt(latest_.project, session_.seconds(), nullptr, fresh);
    const Warnings before = std::exchange(told_, fresh);
    std::erase_if(fresh, [&](const std::string& warning) { return std::ranges::count(before, warning) > 0; });
    session_.notifyAll(fresh);

    const bool isFirst = std::exchange(awaitingFirst_, false);
    emit changed(isFirst);
    if (isFirst)
        sweeper_.discard(std::move(outdated));
    if (latest_.detail == Detail::Full)
        session_.amend(latest_.project, latest_.instances->project());
}

void LiveResults::setMoment(Moment moment) {
    moment_ = std::move(moment);
    frame_.reset();
    emit momentChanged();
}

void LiveResults::setEye(glm::dvec3 eye) {
    if (std::exchange(eye_, eye) != eye && latest_.endless)
        frame_.reset();
}

const DrawList& LiveResults::frame() const {
    if (!frame_)
        frame_ = latest_.at(moment_, eye_);
    return *frame_;
}

} // namespace tilth
