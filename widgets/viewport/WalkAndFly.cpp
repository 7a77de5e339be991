#include "viewport/WalkAndFly.h"

#include "drawing/LandTiles.h"
#include "project/SceneGraph.h"
#include "render/OrbitCamera.h"
#include "viewport/Viewport.h"

namespace tilth {

WalkAndFly::WalkAndFly(Session& session, LiveResults& results, Viewport& viewport)
    : QObject(&viewport), session_(session), results_(results), viewport_(viewport) {
    viewport.installEventFilter(this);
    ticks_.setInterval(16);
    connect(&ticks_, &QTimer::timeout, this, &WalkAndFly::tick);
    connect(&session, &Session::projectChanged, this, [this] {
        if (mode_ == Mode::Walking)
            stop();
    });
}

void WalkAndFly::fly() {
    begin(Mode::Flying, Id::None);
    speed_ = std::max(viewport_.orbit().distance() / 3, 1.0);
    viewport_.moveCamera([](OrbitCamera& orbit) {
        orbit.setMap(false);
        orbit.setOrthographic(false);
    });
}

void WalkAndFly::walk() {
    const Node* node = session_.selected();
    begin(Mode::Walking, node && node->as<Entity>() && !worldPlacementOf(session_.project(), node->id).hidden
                             ? node->id
                             : Id::None);
}

void WalkAndFly::stop() {
    if (isActive())
        begin(Mode::Off, Id::None);
}

void WalkAndFly::begin(Mode mode, Id steered) {
    mode_ = mode;
    walk_.reset();
    held_.clear();
    viewport_.setFixedCamera(std::nullopt);
    Display display = results_.display();
    display.steered = steered;
    results_.setDisplay(display);
    results_.setMoment({results_.moment().seconds});
    clock_.start();
    if (isActive())
        ticks_.start();
    else
        ticks_.stop();
    viewport_.setFocus();
    emit modeChanged();
}

QString WalkAndFly::hint() const {
    return mode_ == Mode::Flying
               ? tr("W A S D fly, Q and E sink and rise, drag looks, the wheel sets the speed. Escape ends "
                    "it.")
               : tr("W A S D walk, Shift runs, drag or the arrows look, V changes the view. Escape ends it.");
}

void WalkAndFly::tick() {
    const double seconds = std::min(double(clock_.restart()) / 1000, 0.25);
    const glm::dvec2 move(axis(Qt::Key_D, Qt::Key_A), axis(Qt::Key_W, Qt::Key_S));
    if (!held_.empty())
        look(axis(Qt::Key_Left, Qt::Key_Right) * 90 * seconds, axis(Qt::Key_Up, Qt::Key_Down) * 60 * seconds);
    if (mode_ == Mode::Walking) {
        advanceWalk(move, seconds);
    } else if (!held_.empty()) {
        const Camera view = viewport_.camera();
        const glm::dvec3 heading =
            view.right() * move.x + view.forward() * move.y + glm::dvec3(0, axis(Qt::Key_E, Qt::Key_Q), 0);
        viewport_.moveCamera([&](OrbitCamera& orbit) {
            orbit.move(heading * speed_ * seconds * (held_.contains(Qt::Key_Shift) ? 4.0 : 1.0));
        });
    }
}

void WalkAndFly::advanceWalk(glm::dvec2 move, double seconds) {
    if (!walk_) {
        if (!results_.isCurrent())
            return;
        const SceneView& scene = results_.latest();
        walk_.emplace(scene.instances, scene.drawList, results_.display().steered,
                      viewport_.groundAt(viewport_.rect().center()).value_or(viewport_.orbit().target()),
                      degreesFromRotation(viewport_.camera().rotation).y);
        if (scene.endless)
            walk_->goOnOver([tiles = scene.endless](Point place) { return tiles->land().heightAt(place); });
    }
    walk_->advance({move, held_.contains(Qt::Key_Shift)}, seconds);
    Moment moment{results_.moment().seconds + seconds};
    walk_->show(moment);
    viewport_.setFixedCamera(walk_->camera());
    results_.setMoment(std::move(moment));
}

void WalkAndFly::look(double yawDegrees, double pitchDegrees) {
    if (walk_)
        walk_->look(yawDegrees, pitchDegrees);
    else
        viewport_.moveCamera([&](OrbitCamera& orbit) { orbit.look(yawDegrees, pitchDegrees); });
}

bool WalkAndFly::onKey(const QKeyEvent& event) {
    if (event.isAutoRepeat())
        return true;
    if (event.type() == QEvent::KeyRelease)
        held_.erase(event.key());
    else if (event.key() == Qt::Key_Escape)
        stop();
    else if (event.key() == Qt::Key_V && walk_)
        walk_->toggleFirstPerson();
    else
        held_.insert(event.key());
    return true;
}

bool WalkAndFly::eventFilter(QObject*, QEvent* event) {
    if (!isActive())
        return false;
    switch (event->type()) {
    case QEvent::ShortcutOverride:
        event->setAccepted(!static_cast<QKeyEvent*>(event)->modifiers().testFlag(Qt::ControlModifier));
        return true;
    case QEvent::KeyPress:
    case QEvent::KeyRelease:
        return onKey(*static_cast<QKeyEvent*>(event));
    case QEvent::FocusOut:
        held_.clear();
        return false;
    case QEvent::Wheel:
        speed_ *= std::pow(1.25, static_cast<QWheelEvent*>(event)->angleDelta().y() / 120.0);
        return true;
    case QEvent::MouseButtonPress:
    case QEvent::MouseButtonDblClick:
    case QEvent::MouseButtonRelease:
    case QEvent::MouseMove: {
        constexpr double degreesPerPixel = 0.2;
        const auto& mouse = *static_cast<QMouseEvent*>(event);
        const QPointF step = mouse.position() - std::exchange(lastPointer_, mouse.position());
        if (event->type() == QEvent::MouseMove && mouse.buttons() != Qt::NoButton)
            look(-step.x() * degreesPerPixel, -step.y() * degreesPerPixel);
        return true;
    }
    default:
        return false;
    }
}

} // namespace tilth
