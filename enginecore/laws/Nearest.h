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

} // namespace tilth
