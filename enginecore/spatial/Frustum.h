#pragma once

#include "spatial/Volumes.h"

#include <array>

namespace tilth {

/// The volume that a camera sees.
class Frustum {
public:
    explicit Frustum(const glm::dmat4& viewProjection);

    /// False only if the box is certainly out of sight.
    bool mayContain(const Box& box) const;
    /// Exact.
    bool touches(const Triangle& triangle) const;

private:
    std::array<glm::dvec4, 6> planes_{}; // They face inwards.
};

} // namespace tilth
