#pragma once

#include "sensors/FuzzyClasses.h"

namespace tilth {

/// A region for each class, which together are the field. No part of one is under `leastArea` square metres,
/// unless it is a whole part of the field. A class for which that leaves no room is empty.
std::vector<Region> zonesFrom(const Region& field, const FieldSamples& samples, const FuzzyClasses& classes,
                              double leastArea);

} // namespace tilth
