#pragma once

#include "base/Grid.h"

#include <cmath>

namespace tilth {

/// The bilinear height at a fractional (column, row), from whichever of the four samples are known. It is a
/// void where the nearest sample is one, or more than half a cell outside. On a sample it is that sample
/// exactly.
inline float sampleBilinear(std::span<const float> heights, glm::ivec2 size, glm::dvec2 place) {
    constexpr double snap = 1e-6;
    const bool inside = place.x >= -0.5 - snap && place.y >= -0.5 - snap && place.x <= size.x - 0.5 + snap &&
                        place.y <= size.y - 0.5 + snap; // NaN is not.
    if (!inside)
        return NAN;
    place = glm::clamp(place, glm::dvec2(0), glm::dvec2(size - 1));
    const auto at = [&](glm::ivec2 sample) { return heights[size_t(sample.y) * size.x + sample.x]; };
    const glm::ivec2 nearest(place + 0.5);
    if (std::isnan(at(nearest)) || std::abs(place.x - nearest.x) + std::abs(place.y - nearest.y) < snap)
        return at(nearest);

    const glm::ivec2 cell = glm::min(glm::ivec2(place), size - 2);
    const glm::dvec2 part = place - glm::dvec2(cell);
    double sum = 0;
    double weights = 0;
    for (int corner = 0; corner < 4; ++corner) {
        const glm::ivec2 step(corner & 1, corner >> 1);
        if (const float height = at(cell + step); !std::isnan(height)) {
            const double weight = (step.x ? part.x : 1 - part.x) * (step.y ? part.y : 1 - part.y);
            sum += weight * height;
            weights += weight;
        }
    }
    return float(sum / weights);
}

/// The bilinear colour at a fractional pixel, where pixel centres are whole numbers. Beyond the edge it is
/// clear.
inline Colour sampleBilinear(const Image& image, glm::dvec2 place) {
    const bool inside = place.x >= -0.51 && place.y >= -0.51 && place.x <= image.columns() - 0.49 &&
                        place.y <= image.rows() - 0.49; // NaN is not.
    if (!inside)
        return {0, 0, 0, 0};
    const glm::ivec2 cell(glm::floor(place));
    const glm::dvec2 part = place - glm::dvec2(cell);
    const auto at = [&](int east, int south) {
        const Colour colour = image.clamped(cell.x + east, cell.y + south);
        return glm::dvec4(colour.red, colour.green, colour.blue, colour.alpha);
    };
    const glm::u8vec4 mixed(
        glm::mix(glm::mix(at(0, 0), at(1, 0), part.x), glm::mix(at(0, 1), at(1, 1), part.x), part.y) + 0.5);
    return {mixed.r, mixed.g, mixed.b, mixed.a};
}

} // namespace tilth
