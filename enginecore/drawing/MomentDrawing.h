#pragma once

#include "evaluation/Moment.h"
#include "evaluation/SceneInstances.h"

namespace tilth {

/// Adds what moves, shines or gives off particles, and the springs, surfaces and trails, as they are at that
/// moment.
void drawMoment(const SceneInstances& instances, const Moment& moment, DrawList& list);

/// Rooms, portals, the lines that nodes follow, and the box and the direction of each field that has a box.
void drawGuides(const Project& project, DrawList& list);

} // namespace tilth
