#include "session/LiveResults.h"

#include "common/Strings.h"

namespace tilth {

LiveResults::LiveResults(Session& session) : session_(session) {
    const auto startAfresh = [this] {
        awaitingFirst_ = true;
        evaluator_.emplace(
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
    return latest_.detail == Detail::Full && latest_.project.isSameVersion(session_.project());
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
    latest_ = *result;
    emit changed(std::exchange(awaitingFirst_, false));
}

} // namespace tilth
