#include "spatial/Ray.h"

namespace tilth {

std::optional<double> hitTriangle(const Ray& ray, glm::dvec3 a, glm::dvec3 b, glm::dvec3 c) {
    constexpr double slack = 1e-9;
    const glm::dvec3 ab = b - a;
    const glm::dvec3 ac = c - a;
    const glm::dvec3 across = glm::cross(ray.direction, ac);
    const double inverse = 1 / glm::dot(ab, across);
    const glm::dvec3 offset = ray.origin - a;
    const glm::dvec3 lifted = glm::cross(offset, ab);
    const double u = glm::dot(offset, across) * inverse;
    const double v = glm::dot(ray.direction, lifted) * inverse;
    const double distance = glm::dot(ac, lifted) * inverse;
    // A parallel ray or a void corner gives NaN or infinity, which fails these comparisons.
    if (u >= -slack && v >= -slack && u + v <= 1 + slack && distance >= 0)
        return distance;
    return std::nullopt;
}

std::optional<double> hitLevel(const Ray& ray, double height) {
    const double distance = (height - ray.origin.y) / ray.direction.y;
    return std::isfinite(distance) && distance >= 0 ? std::optional(distance) : std::nullopt;
}

} // namespace tilth
