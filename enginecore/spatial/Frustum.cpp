#include "spatial/Frustum.h"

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
    for (const glm::dvec4& plane : planes_) {
        std::vector<glm::dvec3> kept;
        for (size_t index = 0; index < outline.size(); ++index) {
            const glm::dvec3 from = outline[index];
            const glm::dvec3 to = outline[(index + 1) % outline.size()];
            const double fromInside = glm::dot(plane, glm::dvec4(from, 1));
            const double toInside = glm::dot(plane, glm::dvec4(to, 1));
            if (fromInside >= 0)
                kept.push_back(from);
            if ((fromInside >= 0) != (toInside >= 0))
                kept.push_back(glm::mix(from, to, fromInside / (fromInside - toInside)));
        }
        outline = std::move(kept);
    }
    return !outline.empty();
}

} // namespace tilth
