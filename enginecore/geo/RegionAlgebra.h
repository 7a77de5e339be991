#pragma once

#include "base/Region.h"

// Operations on whole regions, by GEOS. Except where it says otherwise, each takes and gives valid regions.
namespace tilth {

/// Fails with the fault and its place, such as a ring that crosses itself.
Result<> checkRegion(const Region& region);

/// A valid region from any rings, and what was wrong with them. Both lobes of a figure of eight are kept,
/// overlapping parts are merged, and what has no area is dropped.
Region repairRegion(Region region, std::vector<std::string>& faults);

Region unionOf(const std::vector<Region>& regions);
Region intersectionOf(const Region& a, const Region& b);
Region differenceOf(const Region& a, const Region& b);

/// Without what lies nearer than `distance` to the boundary. It errs on the side of taking more, and is
/// far too slow for the outline of a mask with thousands of rings.
Region insetRegion(const Region& region, double distance);

/// With all that lies within `distance` of it, and likewise a little more.
Region outsetRegion(const Region& region, double distance);

/// A strip of that width along the points, with round ends. One point gives a disc.
Region widenedLine(const std::vector<Point>& points, double width);

} // namespace tilth
