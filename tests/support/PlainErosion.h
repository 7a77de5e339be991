#pragma once

#include "terrain/Drainage.h"
#include "terrain/ErosionKernel.h"

#include <cmath>
#include <numeric>

namespace tilth::test {

/// The method of terrain/ErosionKernel.h, one sample at a time. Tests check the kernel against it, and
/// tilth-bench times the two.
inline Result<double> stepErosionPlainly(Grid<float>& heights, const ErosionRates& rates, const Job&) {
    const int columns = heights.columns();
    const int rows = heights.rows();
    Grid<float> next = heights;
    Grid<float> softness(columns, rows);
    Grid<float> area(columns, rows, 1);
    Grid<float> load(columns, rows);
    Grid<glm::vec2> shares(columns + 2, rows + 2, {0, 0});
    for (size_t at = 0; at < softness.values().size(); ++at)
        softness.values()[at] = rates.softnessAt(at);
    const auto around = [&](const auto& grid, int x, int y) {
        const int west = std::max(x - 1, 0);
        const int east = std::min(x + 1, columns - 1);
        const int north = std::max(y - 1, 0);
        const int south = std::min(y + 1, rows - 1);
        return std::array{grid(east, y),     grid(x, south),    grid(west, y),     grid(x, north),
                          grid(east, south), grid(west, south), grid(west, north), grid(east, north)};
    };
    const auto slopesAt = [&](int x, int y) {
        std::array<float, 8> slopes = around(heights, x, y);
        for (int index = 0; index < 8; ++index)
            slopes[index] = (heights(x, y) - slopes[index]) * (index < 4 ? 1 : 0.70710678f);
        return slopes;
    };

    double left = 0;
    for (int step = 0; step < rates.steps; ++step, std::swap(heights, next)) {
        for (int y = 0; y < rows; ++y)
            for (int x = 0; x < columns; ++x) {
                float weights = 0;
                float steepest = 0;
                float slide = 0;
                for (const float slope : slopesAt(x, y)) {
                    const float drop = (std::abs(slope) + slope) / 2; // With no branch to mispredict.
                    weights += drop * drop;
                    steepest = std::max(steepest, drop);
                    slide += std::clamp(slope, -rates.talusDrop, rates.talusDrop) - slope;
                }
                const bool flows = weights > 1e-20f;
                const float root = std::sqrt(area(x, y));
                const float cut =
                    flows && heights(x, y) > rates.seaLevel
                        ? std::min(rates.cutting * softness(x, y) * root, ErosionRates::mostCut) * steepest
                        : 0;
                const float carries = ErosionRates::capacity * root * steepest;
                const float settle =
                    load(x, y) *
                    (flows ? std::min(rates.settling * (carries + load(x, y)) / (carries * root), 1.0f) : 1);
                const bool onRim = x == 0 || y == 0 || x == columns - 1 || y == rows - 1;
                const float sent = load(x, y) - settle + cut;
                left += onRim ? sent : 0;
                shares(x + 1, y + 1) = glm::vec2(area(x, y), onRim ? 0 : sent) * (flows ? 1 / weights : 0);
                next(x, y) = heights(x, y) + (settle - cut + slide * rates.sliding);
            }
        for (int y = 0; y < rows; ++y)
            for (int x = 0; x < columns; ++x) {
                glm::vec2 received(1, 0);
                const std::array slopes = slopesAt(x, y);
                for (int index = 0; index < 8; ++index) {
                    const float drop = (std::abs(slopes[index]) - slopes[index]) / 2;
                    received += drop * drop *
                                shares(x + 1 + eightNeighbours[index].x, y + 1 + eightNeighbours[index].y);
                }
                area(x, y) = received.x;
                load(x, y) = received.y;
            }
    }
    return std::accumulate(load.values().begin(), load.values().end(), left);
}

} // namespace tilth::test
