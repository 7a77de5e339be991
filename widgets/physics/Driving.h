#pragma once

#include "physics/PhysicsRun.h"

#include <set>

namespace tilth {

class Viewport;

/// Takes the viewport's keys while the user drives a vehicle, and follows it with the camera.
class Driving : public QObject {
    Q_OBJECT
public:
    Driving(Session& session, PhysicsRun& run, Viewport& viewport);

    /// The selected vehicle, or else the first.
    void begin();

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    void end();
    void follow();
    void send();

    Session& session_;
    PhysicsRun& run_;
    Viewport& viewport_;
    Id vehicle_ = Id::None;
    std::set<int> held_;
    std::optional<glm::dvec3> eye_;
};

} // namespace tilth
