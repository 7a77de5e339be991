#include "spatial/Frustum.h"
#include "spatial/Bsp.h"

#include <algorithm>
#include <vector>

namespace tilth {

Frustum::Frustum(const glm::dmat4& viewProjection) {
    const glm::dmat4 rows = glm::transpose(viewProjection);
    for (int axis = 0; axis < 3; ++axis) {
        planes_[2 * axis] = rows[3] + rows[axis];
        planes_[2 * axis + 1] = rows[3] - rows[axis];
    }
}

bool Frustum::mayContain(const Box& box) const {
    return std::ranges::all_of(planes_, [&](const glm::dvec4& plane) {
        const glm::dvec4 deepest(plane.x > 0 ? box.max.x : box.min.x, plane.y > 0 ? box.max.y : box.min.y,
                                 plane.z > 0 ? box.max.z : box.min.z, 1);
        return glm::dot(plane, deepest) >= 0;
    });
}

bool Frustum::touches(const Triangle& triangle) const {
    std::vector<glm::dvec3> outline(triangle.begin(), triangle.end());
    for (const glm::dvec4& plane : planes_)
        outline = clipped(outline, plane);
    return !outline.empty();
}

} // namespace tilth
