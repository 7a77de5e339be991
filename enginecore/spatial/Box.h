#pragma once

#include <glm/glm.hpp>

#include <limits>

namespace tilth {

/// An axis-aligned box; empty until a point is added.
struct Box {
    glm::vec3 min{std::numeric_limits<float>::infinity()};
    glm::vec3 max{-std::numeric_limits<float>::infinity()};

    void add(glm::vec3 point) { add({point, point}); }
    void add(const Box& other) {
        for (int axis = 0; axis < 3; ++axis) {
            min[axis] = other.min[axis] < min[axis] ? other.min[axis] : min[axis];
            max[axis] = other.max[axis] > max[axis] ? other.max[axis] : max[axis];
        }
    }
    bool empty() const { return min.x > max.x; }
    glm::vec3 size() const { return max - min; }
    /// Halved first, so that the largest boxes do not overflow.
    glm::vec3 centre() const { return min / 2.0f + max / 2.0f; }
    Box grown(float margin) const { return {min - margin, max + margin}; }
    /// Bits 0, 1 and 2 of `index` choose the far side in x, y and z.
    glm::vec3 corner(int index) const {
        return {index & 1 ? max.x : min.x, index & 2 ? max.y : min.y, index & 4 ? max.z : min.z};
    }

    /// Touching counts. There is no branch in it, since which comparison fails is anyone's guess.
    bool overlaps(const Box& other) const {
        return (int(min.x <= other.max.x) & int(other.min.x <= max.x) & int(min.y <= other.max.y) &
                int(other.min.y <= max.y) & int(min.z <= other.max.z) & int(other.min.z <= max.z)) != 0;
    }
};

} // namespace tilth
