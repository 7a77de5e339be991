#pragma once

#include "base/Job.h"
#include "base/Region.h"

#include <array>
#include <span>

// The one narrow door to CGAL's triangulation, whose headers are slow to compile.
namespace tilth {

struct DelaunayGraph {
    std::vector<std::pair<int, int>> edges;
    /// False for all but one of several sites in the same place, and for any that is not finite; those have
    /// no edges.
    std::vector<bool> distinct;
};

/// Takes any sites: none, collinear or coincident.
DelaunayGraph delaunayGraph(std::span<const Point> sites);

/// Each as three indices. None if the sites are all in a line.
std::vector<glm::ivec3> delaunayTriangles(std::span<const Point> sites);

/// Three grid samples, anticlockwise when rows are drawn upwards.
using GridTriangle = std::array<glm::ivec2, 3>;

/// The sample of a triangle that it fits worst.
struct Misfit {
    double error = 0;
    glm::ivec2 sample{};
};

/// Greedy insertion (Garland and Heckbert, 1995), in batches: triangulates the samples, and keeps adding each
/// triangle's worst sample until none is off by more than `tolerance`. `misfitOf` is called from many
/// threads.
Result<std::vector<GridTriangle>> refineDelaunay(std::vector<glm::ivec2> samples, double tolerance,
                                                 const std::function<Misfit(const GridTriangle&)>& misfitOf,
                                                 const Job& job);

} // namespace tilth
