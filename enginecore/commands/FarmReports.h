#pragma once

#include "commands/Command.h"

namespace tilth {

/// Adds `fields`, and for a farm a line for each. Coverage needs a radius above 0.
void reportFields(const Project& project, const std::vector<Point>& sensors, double radius, Outcome& outcome);
void reportZones(const Project& project, Outcome& outcome);
void reportLayers(const Project& project, Outcome& outcome);

} // namespace tilth
