#pragma once

#include "terrain/rivers/Grooves.h"

namespace tilth::test {

/// The formula of Groove, one sample at a time. Tests check the kernel against it, and tilth-bench times the
/// two.
inline void carveGroovesPlainly(std::span<const Groove> grooves, const Swath& swath, Grid<float>& surface) {
    const GrooveBounds bounds(swath);
    for (const Groove& groove : grooves) {
        const Window part = bounds.of(groove);
        const glm::vec2 perLength = groove.along / (glm::dot(groove.along, groove.along) + 1e-20f);
        const float perReach = 1 / (groove.reach * groove.reach);
        for (int y = part.row; y < part.endRow(); ++y)
            for (int x = part.column; x < part.endColumn(); ++x) {
                glm::vec2 offset = glm::vec2(swath.easts(x, y), swath.norths(x, y)) - groove.from;
                const float share = std::min(std::max(glm::dot(offset, perLength), 0.0f), 1.0f);
                offset -= share * groove.along;
                const float outwards = glm::dot(offset, offset) * perReach;
                const float room = 1 - outwards * outwards;
                if (room <= 0)
                    continue;
                const float distance = glm::length(offset);
                const float rise =
                    groove.tilt * distance + groove.side * std::max(distance - groove.flat, 0.0f);
                surface(x, y) = std::min(surface(x, y), groove.bed - share * groove.fall + rise / room);
            }
    }
}

} // namespace tilth::test
