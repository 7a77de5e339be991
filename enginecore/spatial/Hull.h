#pragma once

#include <glm/glm.hpp>
#include <vector>

namespace tilth {

struct ConvexHull {
    std::vector<glm::dvec3> corners; ///< All the points, if they lie in a plane.
    double volume = 0;

    /// To about a part in 100,000 of its size.
    static ConvexHull of(const std::vector<glm::dvec3>& points);
};

} // namespace tilth
