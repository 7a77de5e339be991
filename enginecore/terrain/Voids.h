#pragma once

#include "base/Grid.h"

namespace tilth {

/// Gives each void that touches known ground the mean of its known neighbours.
Grid<float> reachIntoVoids(const Grid<float>& heights);

/// Fills every void smoothly from its surroundings, never above or below the known heights, which stay as
/// they are. A grid with none known becomes 0.
Grid<float> fillVoids(Grid<float> heights);

} // namespace tilth
