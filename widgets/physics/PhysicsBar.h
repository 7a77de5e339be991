#pragma once

#include "physics/PhysicsRun.h"
#include "session/Session.h"

#include <QToolBar>

namespace tilth {

/// Play, pause, step, reset and speed, over the viewport.
class PhysicsBar : public QToolBar {
    Q_OBJECT
public:
    PhysicsBar(Session& session, PhysicsRun& run);
};

} // namespace tilth
