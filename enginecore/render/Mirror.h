#pragma once

#include "render/DrawList.h"
#include "spatial/Frustum.h"

namespace tilth {

/// The flat side of an object, which is the one across its thinnest way that faces the eye.
struct MirrorPlane {
    Id owner;
    glm::dvec4 plane;

    /// Those that are in sight, the nearest first.
    static std::vector<MirrorPlane> allIn(const DrawList& list, const Camera& camera, const Frustum& frustum);

    /// From behind it. A camera cannot be left-handed, so the picture is turned left to right.
    View viewInto(View view) const;
    /// With the mirror as its near plane (Lengyel, 2005).
    glm::dmat4 cutOff(const glm::dmat4& viewProjection) const;
};

} // namespace tilth
