#pragma once

#include "project/Project.h"
#include "sensors/ReadingErrors.h"

// The plain values that the sensors module works on, read out of a project.
namespace tilth {

/// The area that sensors must cover: all the fields together.
Result<Region> fieldOf(const Project& project);
std::vector<Region> exclusionsOf(const Project& project);

/// Of a node that has the keys east and north.
Point mapPlaceOf(const Node& node);

Sites sensorPositions(const Project& project);
Probes probesOf(const Project& project);

/// The plan in the project, or else one that suits the size of its field.
Settings questionFor(const Project& project);

} // namespace tilth
