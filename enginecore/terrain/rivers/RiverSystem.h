#pragma once

#include "terrain/rivers/Valleys.h"
#include "terrain/rivers/Watershed.h"

namespace tilth {

/// Rivers in balance with the land that they drain: each is as steep as it must be to carry off what stands
/// above it. That is one long implicit step of the stream power law (Braun and Willett, 2013), repeated while
/// the ways of the water settle, on ever finer nodes (Tzathas and others, 2024).
struct RiverSystem {
    Watershed nodes;
    // By node.
    std::vector<float> before; ///< The heights.
    std::vector<float> after;
    std::vector<float> hardness;
    std::vector<float> rain;
    std::vector<float> baseLevel;
    std::vector<float> flow;  ///< As a share of ordinary rain on all of the ground.
    std::vector<float> floor; ///< Metres of flat floor that lie beyond it.
    std::vector<float> fan;   ///< The height of a fan that covers it, or minus infinity.

    static constexpr float streamFlow = 3e-4f; ///< From which water has a bed of its own.
    float meanSlope = 0;                       ///< The relief over the size of the ground.

    static Result<RiverSystem> of(const Survey& survey, const ErosionLayer& layer, const Job& job);
};

} // namespace tilth
