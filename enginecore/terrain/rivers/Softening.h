#pragma once

#include "base/Grid.h"

namespace tilth {

/// A binomial blur of a grid without voids, which is cheap where the reach is a few cells. A plane stays as
/// it is.
Grid<float> softened(Grid<float> values, int passes);

} // namespace tilth
