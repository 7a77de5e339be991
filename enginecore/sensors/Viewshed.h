#pragma once

#include "base/Grid.h"
#include "terrain/GridShape.h"
#include "terrain/Layer.h"

namespace tilth {

enum class Sight : std::uint8_t { Hidden, Seen, Unknown };

/// Which samples' targets an eye above one sample sees. Each sample's horizon is interpolated from the two
/// before it on the way from the eye (Wang, Robinson and White, 2000). What lies beyond a void is hidden or
/// unknown, and never seen. An infinite `earthRadius` is a flat earth.
Grid<Sight> viewshed(const Heights& heights, const GridShape& shape, glm::ivec2 eye, double eyeHeight,
                     double targetHeight, double earthRadius);

} // namespace tilth
