#pragma once

#include "spatial/Box.h"
#include "spatial/Ray.h"

#include <array>

// Exact tests between simple shapes. Touching counts as overlapping.
namespace tilth {

using Triangle = std::array<glm::dvec3, 3>;

Triangle transformed(const Triangle& triangle, const glm::dmat4& transform);

struct Sphere {
    glm::dvec3 centre{};
    double radius = 0;

    bool overlaps(const Sphere& other) const {
        return glm::distance(centre, other.centre) <= radius + other.radius;
    }
};

/// A box after any affine transform, so its edges need not meet at right angles.
struct OrientedBox {
    glm::dvec3 centre{};
    std::array<glm::dvec3, 3> halfEdges{};

    OrientedBox(const Box& box, const glm::dmat4& transform);

    /// Rounded outwards.
    Box bounds() const;
    Sphere sphere() const;
    /// By the separating axis theorem.
    bool overlaps(const OrientedBox& other) const;
};

bool trianglesOverlap(const Triangle& a, const Triangle& b);

/// Where a ray enters a box; 0 if it starts inside.
std::optional<double> hitBox(const Ray& ray, const Box& box);

/// How far along the ray a sphere's centre gets before the sphere touches the triangle; 0 if it does at the
/// start.
std::optional<double> sweepTriangle(const Ray& path, double radius, const Triangle& triangle);

} // namespace tilth
