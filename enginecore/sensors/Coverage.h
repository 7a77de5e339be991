#pragma once

#include "geo/Voronoi.h"

#include <functional>

namespace tilth {

/// The point of the field that is farthest from its nearest sensor.
struct Gap {
    double distance = 0;
    Point place{};
    int sensor = -1;
};

/// Computed from the geometry, not from samples.
struct Coverage {
    double percent = 0; ///< Of the field's area. Exactly 100 only if the largest gap is within the radius.
    Gap largestGap;
};

/// The largest gap within each sensor's cell; 0 for a sensor whose cell misses the field.
std::vector<Gap> cellGaps(const RegionIndex& field, const Voronoi& voronoi);

/// There must be at least one sensor.
Coverage measureCoverage(const RegionIndex& field, const Voronoi& voronoi, double radius);
Coverage measureCoverage(const RegionIndex& field, std::span<const Point> sensors, double radius);

/// Calls `visit(site, cell)` for every cell, from several threads when there are many.
void forEachCell(const RegionIndex& field, const Voronoi& voronoi,
                 const std::function<void(int, ClippedCell&)>& visit);

/// "99.99%", never rounded up to 100%.
std::string formatCoverage(double percent);

} // namespace tilth
