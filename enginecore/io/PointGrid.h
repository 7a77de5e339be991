#pragma once

#include "io/RasterReader.h"

namespace tilth {

/// Takes some points of the ground, and some of what stands on it. Each is east, north and height.
using PointSink = std::function<void(std::span<const glm::dvec3> ground, std::span<const glm::dvec3> above)>;
/// Gives all the points to a sink. It is called more than once, so that they need not be held.
using PointStream = std::function<Result<>(const PointSink&)>;

/// A grid whose first samples lie on the points' western and southern limits. A few points are joined by
/// triangles. Many are averaged within each cell, and triangles span the holes. Either way a plane comes out
/// exactly. Messages do not name the file.
Result<RasterSource> gridPoints(const PointStream& stream, RasterHeader header, const PointOptions& options,
                                Warnings& warnings);

} // namespace tilth
