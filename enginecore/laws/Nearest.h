#pragma once

#include "laws/Law.h"

namespace tilth {

/// The shares of a triangle's corners in its point that is nearest to `point`.
inline Vector nearestShares(Vector point, Vector a, Vector b, Vector c) {
    const Vector normal = glm::cross(b - a, c - a);
    const Vector inside =
        Vector(glm::dot(glm::cross(c - b, point - b), normal), glm::dot(glm::cross(a - c, point - c), normal),
               glm::dot(glm::cross(b - a, point - a), normal)) /
        glm::dot(normal, normal);
    if (inside.x >= 0 && inside.y >= 0 && inside.z >= 0)
        return inside;

    const glm::dmat3 corners(a, b, c);
    Vector best(1, 0, 0);
    for (int from = 0; from < 3; ++from) {
        const int to = (from + 1) % 3;
        const Vector edge = corners[to] - corners[from];
        Vector shares(0);
        shares[to] = std::clamp(glm::dot(point - corners[from], edge) / glm::dot(edge, edge), 0.0, 1.0);
        shares[from] = 1 - shares[to];
        if (glm::distance(corners * shares, point) < glm::distance(corners * best, point))
            best = shares;
    }
    return best;
}

/// Finds where a point stands to an object, from its triangles. The nearest tells inside from outside. At an
/// edge, the one that faces the point most squarely does.
struct NearestSurface {
    double distance; ///< Only nearer triangles count.
    double facing = 0;
    Vector normal{0}; ///< Outwards.

    bool isFound() const { return facing != 0; }
    /// Below 0 inside.
    double gap() const { return std::copysign(distance, facing); }

    /// True if it is the nearest so far.
    bool take(Vector point, Vector a, Vector b, Vector c) {
        const Vector away = point - glm::dmat3(a, b, c) * nearestShares(point, a, b, c);
        const Vector own = glm::normalize(glm::cross(b - a, c - a));
        const double length = glm::length(away);
        const double side = length > 1e-12 ? glm::dot(away, own) / length : 1;
        if (std::isnan(own.x) || length >= distance + 1e-9 ||
            (length >= distance - 1e-9 && std::abs(side) <= std::abs(facing)))
            return false;
        *this = {length, side, length > 1e-12 ? away / std::copysign(length, side) : own};
        return true;
    }
};

} // namespace tilth
