#include "session/LiveResults.h"

#include "common/Strings.h"

#include <QMetaObject>

namespace tilth {

LiveResults::LiveResults(Session& session) : session_(session) {
    const auto startAfresh = [this] {
        awaitingFirst_ = true;
        told_.clear();
        setMoment({});
        if (evaluator_)
            evaluator_->cancel();
        sweeper_.discard(std::move(evaluator_));
        evaluator_ = std::make_unique<LiveEvaluator>(
            [this, scene = ++scene_](Result<Evaluation> result) {
                QMetaObject::invokeMethod(this, [this, scene, result = std::move(result)] {
                    if (scene == scene_)
                        receive(result);
                });
            },
            [this](double fraction) { emit progressed(fraction); });
    };
    startAfresh();
    connect(&session, &Session::replaced, this, startAfresh);
    connect(&session, &Session::projectChanged, this, &LiveResults::request);
}

bool LiveResults::isCurrent() const {
    return latest_.detail == Detail::Full && latest_.project.isSameVersion(session_.project()) &&
           latest_.display == display_;
}

void LiveResults::cancel() {
    evaluator_->cancel();
    cancelled_ = true;
    emit changed(false);
}

void LiveResults::setDisplay(const Display& display) {
    if (std::exchange(display_, display) != display)
        request();
}

void LiveResults::request() {
    cancelled_ = false;
    evaluator_->request(session_.project(), display_);
}

void LiveResults::receive(const Result<Evaluation>& result) {
    if (!result) {
        cancel();
        emit session_.notice(toQString(result.error().message), true);
        return;
    }
    Evaluation outdated = std::exchange(latest_, *result);
    frame_.reset();
    Warnings fresh = latest_.warnings;
    const Warnings before = std::exchange(told_, fresh);
    std::erase_if(fresh, [&](const std::string& warning) { return std::ranges::count(before, warning) > 0; });
    session_.notifyAll(fresh);

    const bool isFirst = std::exchange(awaitingFirst_, false);
    emit changed(isFirst);
    if (isFirst)
        sweeper_.discard(std::move(outdated));
}

void LiveResults::setMoment(Moment moment) {
    moment_ = std::move(moment);
    frame_.reset();
    emit momentChanged();
}

const DrawList& LiveResults::frame() const {
    if (!frame_)
        frame_ = latest_.at(moment_);
    return *frame_;
}

} // namespace tilth
