#pragma once

#include "physics/PhysicsRun.h"
#include "session/Session.h"

#include <QToolBar>

namespace tilth {

class Viewport;

/// Play, pause, step, reset and speed, over the viewport.
class PhysicsBar : public QToolBar {
    Q_OBJECT
public:
    PhysicsBar(Session& session, PhysicsRun& run, Viewport& viewport);
};

} // namespace tilth
