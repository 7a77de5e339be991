#pragma once

#include <glm/glm.hpp>

#include <limits>

namespace tilth {

/// An axis-aligned box; empty until a point is added.
struct Box {
    glm::vec3 min{std::numeric_limits<float>::infinity()};
    glm::vec3 max{-std::numeric_limits<float>::infinity()};

    void add(glm::vec3 point) {
        min = glm::min(min, point);
        max = glm::max(max, point);
    }
    bool empty() const { return min.x > max.x; }
    glm::vec3 size() const { return max - min; }
    glm::vec3 centre() const { return (min + max) / 2.0f; }
    /// Bits 0, 1 and 2 of `index` choose the far side in x, y and z.
    glm::vec3 corner(int index) const {
        return {index & 1 ? max.x : min.x, index & 2 ? max.y : min.y, index & 4 ? max.z : min.z};
    }
};

} // namespace tilth
