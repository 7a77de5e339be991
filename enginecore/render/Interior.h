#pragma once

#include "base/Region.h"
#include "spatial/Bsp.h"

#include <span>

namespace tilth {

/// Where something lies in a picture that runs from -1 to 1.
struct ScreenBox {
    Extent extent;      ///< Empty if it is all behind the eye.
    double nearest = 1; ///< Of its depths, which run from -1 to 1 too.

    /// Of the hull of the points.
    static ScreenBox of(std::span<const glm::dvec3> points, const glm::dmat4& viewProjection);
};

/// Rooms, and the only ways by which sight can pass between them. The space outside has the number after
/// theirs.
struct Interior {
    struct Space {
        TurnedBox box;
        double wall;
        Box bounds; ///< With its walls.
    };
    struct Opening {
        std::array<glm::dvec3, 8> corners;
        std::vector<size_t> spaces;
    };

    std::vector<Space> rooms;
    std::vector<Opening> openings;
    std::vector<std::vector<size_t>> openingsOf; ///< By space.
    BspTree tree;
    Warnings warnings;
};

/// The part of the picture in which each space can be seen from a perspective eye.
class RoomSight {
public:
    RoomSight(const Interior& interior, glm::dvec3 eye, const glm::dmat4& viewProjection);

    bool hides(const Box& box, const ScreenBox& seen) const;

private:
    const Interior& interior_;
    std::vector<Extent> windows_;
    std::vector<size_t> inSight_; // The rooms whose windows are not empty.
};

} // namespace tilth
