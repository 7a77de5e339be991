#pragma once

#include "terrain/GridShape.h"

#include <array>

namespace tilth {

/// The least that is sure to count as higher.
inline float justAbove(float height) {
    return height + std::abs(height) * 2e-7f + 1e-9f;
}

/// Nodes that are shaken off a grid, so that water which runs from one to the next favours no direction. A
/// node has the index of the sample that it came from.
class Watershed {
public:
    Watershed(const GridShape& grid, std::uint64_t seed);

    const GridShape shape;
    std::vector<glm::vec2> places;
    std::vector<std::uint8_t> onRim;  ///< Water leaves there if no neighbour is lower.
    std::vector<std::uint8_t> outlet; ///< Water ends there in any case.
    // These follow route().
    std::vector<int> receiver; ///< Itself at an outlet.
    std::vector<float> stride; ///< Metres to it.
    std::vector<int> order;    ///< Each after its receiver.

    int count() const { return int(places.size()); }
    float spacing() const { return float(std::max(shape.cellWidth(), shape.cellDepth())); }
    /// The values at the nodes, of a grid without voids over the same ground.
    std::vector<float> sample(const Grid<float>& values) const { return sampleAt(places, values); }
    std::vector<float> sampleAt(const std::vector<glm::vec2>& points, const Grid<float>& values) const;
    /// As if the nodes had not been shaken.
    Grid<float> asGrid(const std::vector<float>& values) const;
    /// With each basin raised until it spills.
    std::vector<float> flooded(std::vector<float> heights) const;
    /// By steepest descent. Every node but an outlet must have a lower neighbour, as after flooded().
    void route(const std::vector<float>& heights);
    /// The steepest way up from each node, by the places that they began at.
    std::vector<float> steepestRises(const std::vector<float>& heights) const;
    /// Each node's own share and those of all upstream.
    std::vector<float> gathered(std::vector<float> shares) const;
    /// Rounds the corners of the ways, each along its largest branch by `flow`. Routing is over after this.
    void roundCorners(const std::vector<float>& flow, int passes);

    /// Calls `visit(other, distance)`.
    template <class Visit>
    void forNeighbours(int node, Visit visit) const {
        for (int way = 0; way < 8; ++way)
            if (const float nearness = nearness_[way][node]; nearness > 0)
                visit(node + offsets_[way], 1 / nearness);
    }

private:
    std::array<int, 8> offsets_{};
    std::array<std::vector<float>, 8> nearness_; // 1 / distance, and 0 where there is no neighbour.
};

} // namespace tilth
