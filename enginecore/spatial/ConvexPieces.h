#pragma once

#include <array>
#include <glm/glm.hpp>
#include <vector>

namespace tilth {

/// The corners of up to 32 convex solids that together come close to a mesh. One that is nearly convex gives
/// one.
std::vector<std::vector<glm::dvec3>> convexPieces(const std::vector<std::array<glm::dvec3, 3>>& triangles);

} // namespace tilth
