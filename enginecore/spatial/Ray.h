#pragma once

#include <glm/glm.hpp>

#include <optional>

namespace tilth {

/// Distances along a ray are in lengths of `direction`.
struct Ray {
    glm::dvec3 origin{};
    glm::dvec3 direction{0, 0, -1};

    glm::dvec3 at(double distance) const { return origin + direction * distance; }
};

/// The distance to either face of a triangle. Edges count as inside, so no ray slips between neighbours.
std::optional<double> hitTriangle(const Ray& ray, glm::dvec3 a, glm::dvec3 b, glm::dvec3 c);

/// The distance to the level plane at `height`.
std::optional<double> hitLevel(const Ray& ray, double height);

} // namespace tilth
