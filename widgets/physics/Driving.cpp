#include "physics/Driving.h"

#include "viewport/Viewport.h"

#include <QKeyEvent>

namespace tilth {

Driving::Driving(Session& session, PhysicsRun& run, Viewport& viewport)
    : QObject(&run), session_(session), run_(run), viewport_(viewport) {
    connect(&run, &PhysicsRun::advanced, this, &Driving::follow);
}

void Driving::begin() {
    const Node* selected = session_.selected();
    const Node* node =
        selected && selected->as<Vehicle>() ? selected : session_.project().only(Vehicle::kind());
    if (!node) {
        emit session_.notice(tr("There is nothing to drive. Add > Physics > Vehicle makes something."), true);
        return;
    }
    const Id id = node->id;
    run_.setPlaying(true);
    vehicle_ = id;
    viewport_.installEventFilter(this);
    viewport_.setFocus();
    emit session_.notice(tr("W and S drive and brake, A and D steer, as do the arrows. Escape ends it."),
                         false);
}

void Driving::end() {
    if (std::exchange(vehicle_, Id::None) == Id::None)
        return;
    held_.clear();
    eye_.reset();
    send();
    viewport_.removeEventFilter(this);
    const Camera last = viewport_.camera();
    viewport_.setFixedCamera(std::nullopt);
    viewport_.lookThrough(last);
}

void Driving::send() {
    const auto isHeld = [&](int letter, int arrow) {
        return double(held_.contains(letter) || held_.contains(arrow));
    };
    run_.drive({vehicle_, isHeld(Qt::Key_W, Qt::Key_Up) - isHeld(Qt::Key_S, Qt::Key_Down),
                isHeld(Qt::Key_A, Qt::Key_Left) - isHeld(Qt::Key_D, Qt::Key_Right)});
}

void Driving::follow() {
    const auto& placed = run_.snapshot().moment.placed;
    const Node* node = session_.project().find(vehicle_);
    if (!node || !placed.contains(vehicle_)) {
        end();
        return;
    }
    send();
    // It is towed on a line, so that it swings round after the vehicle.
    const glm::dmat4& toWorld = placed.at(vehicle_);
    const glm::dvec3 middle = toWorld[3];
    const double length = node->as<Vehicle>()->size.z;
    const glm::dvec3 behind = glm::normalize(glm::dvec3(toWorld[2]));
    const Point way =
        glm::normalize(toMap(eye_ ? glm::normalize(*eye_ - middle) + 0.05 * behind : behind) + 1e-9);
    eye_ = tilth::toWorld(toMap(middle) + way * (2.6 * length), middle.y + length);
    if (const auto ground = run_.ground())
        eye_->y = std::max(eye_->y, ground->heightNear(toMap(*eye_)) + length / 2);
    viewport_.setFixedCamera(Camera{
        *eye_, glm::quatLookAt(glm::normalize(middle + glm::dvec3(0, length / 3, 0) - *eye_), {0, 1, 0}),
        55});
}

bool Driving::eventFilter(QObject*, QEvent* event) {
    if (event->type() == QEvent::FocusOut)
        held_.clear();
    if (event->type() != QEvent::ShortcutOverride && event->type() != QEvent::KeyPress &&
        event->type() != QEvent::KeyRelease)
        return false;
    const auto& key = *static_cast<QKeyEvent*>(event);
    constexpr std::array own{Qt::Key_W,    Qt::Key_A,    Qt::Key_S,     Qt::Key_D,     Qt::Key_Up,
                             Qt::Key_Down, Qt::Key_Left, Qt::Key_Right, Qt::Key_Escape};
    if (std::ranges::count(own, key.key()) == 0 || key.modifiers().testFlag(Qt::ControlModifier))
        return false;
    event->accept();
    if (key.isAutoRepeat() || event->type() == QEvent::ShortcutOverride)
        return true;
    if (key.key() == Qt::Key_Escape)
        end();
    else if (event->type() == QEvent::KeyPress)
        held_.insert(key.key());
    else
        held_.erase(key.key());
    send();
    return true;
}

} // namespace tilth
