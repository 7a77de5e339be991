#pragma once

#include "base/Region.h"

#include <span>

namespace tilth {

/// The one narrow door to CGAL's triangulation, whose headers are slow to compile.
struct DelaunayGraph {
    std::vector<std::pair<int, int>> edges;
    /// False for all but one of several sites in the same place; those have no edges.
    std::vector<bool> distinct;
};

/// Takes any sites: none, collinear or coincident.
DelaunayGraph delaunayGraph(std::span<const Point> sites);

} // namespace tilth
