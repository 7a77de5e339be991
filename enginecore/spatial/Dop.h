#pragma once

#include "spatial/Volumes.h"

namespace tilth {

/// An 18-DOP without its box: how far something reaches along the six diagonals of a cube's faces. It is for
/// what has passed a test of boxes already.
struct Dop {
    std::array<float, 6> middles{};
    std::array<float, 6> reaches{};

    Dop() = default;
    explicit Dop(const OrientedBox& box) {
        constexpr std::array<glm::dvec3, 6> ways{
            {{1, 1, 0}, {1, -1, 0}, {1, 0, 1}, {1, 0, -1}, {0, 1, 1}, {0, 1, -1}}};
        for (size_t index = 0; index < ways.size(); ++index) {
            const double middle = glm::dot(ways[index], box.centre);
            double reach = 0;
            for (const glm::dvec3& edge : box.halfEdges)
                reach += std::abs(glm::dot(ways[index], edge));
            middles[index] = float(middle);
            reaches[index] = float(reach + 1e-6 * (reach + std::abs(middle))); // Rounded outwards.
        }
    }

    bool overlaps(const Dop& other) const {
        int apart = 0;
        for (size_t index = 0; index < middles.size(); ++index)
            apart +=
                int(std::abs(middles[index] - other.middles[index]) > reaches[index] + other.reaches[index]);
        return apart == 0;
    }
};

} // namespace tilth
