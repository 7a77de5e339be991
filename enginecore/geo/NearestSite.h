#pragma once

#include "geo/Rasterise.h"

#include "base/Grid.h"

namespace tilth {

enum class Metric { Euclidean, Manhattan };

/// For each pixel, the index of the site nearest to its centre; the lowest where several are. There must be
/// one.
Grid<int> nearestSites(const PixelFrame& frame, std::span<const Point> sites, Metric metric);

} // namespace tilth
