#pragma once

#include "spatial/Box.h"

#include <array>
#include <optional>
#include <vector>

namespace tilth {

/// A convex, flat outline in space.
using Facet = std::vector<glm::dvec3>;

/// The part on the side that the plane's normal points to; empty if there is none.
Facet clipped(const Facet& facet, glm::dvec4 plane);
double areaOf(const Facet& facet);

/// A box with a place and a turn.
struct TurnedBox {
    glm::dmat4 frame; ///< Rigid, from its middle to the world.
    glm::dvec3 half;

    glm::dvec3 local(glm::dvec3 point) const { return (point - glm::dvec3(frame[3])) * glm::dmat3(frame); }
    bool holds(glm::dvec3 point, double margin = 0) const {
        return glm::all(glm::lessThanEqual(glm::abs(local(point)), half + margin));
    }
    Box bounds(double margin = 0) const;
};

/// Cuts space along the walls of boxes, to find the one that a point is in.
class BspTree {
public:
    BspTree() = default;
    explicit BspTree(std::vector<TurnedBox> boxes);

    /// The first, where they overlap.
    std::optional<size_t> boxAt(glm::dvec3 point) const;

private:
    struct Cut {
        glm::dvec4 plane{};
        std::array<size_t, 2> sides{}; ///< Behind and in front; 0 in a leaf.
        std::vector<size_t> boxes;     ///< Of a leaf.
    };

    size_t addCut(std::vector<size_t> among);

    std::vector<TurnedBox> boxes_;
    std::vector<Cut> cuts_;
};

} // namespace tilth
