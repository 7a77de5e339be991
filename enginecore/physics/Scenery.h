#pragma once

#include "base/Region.h"
#include "spatial/Box.h"
#include "spatial/Volumes.h"
#include "terrain/Ground.h"
#include <functional>

namespace tilth {

/// The fixed things that laws may ask about. It is immutable, so any thread may.
struct Scenery {
    SharedGround ground;
    /// Gives each fixed triangle near a box, with its object's friction, bounce and number. It may be empty.
    std::function<void(const Box&, const std::function<void(const Triangle&, glm::dvec3)>&)> objects;

    using Visit = std::function<void(const Triangle&)>;
    /// The ground's triangle at a place; nothing over a void or beyond the edge.
    std::optional<Triangle> groundTriangleAt(Point place) const;
    void forGroundTriangles(const Box& box, const Visit& visit) const;
};

} // namespace tilth
