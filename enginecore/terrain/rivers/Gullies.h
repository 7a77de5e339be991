#pragma once

#include "terrain/rivers/Grooves.h"

#include <functional>

namespace tilth {

/// Cuts ever finer gullies into slopes. Each runs a few steps down the ground as the larger ones left it, so
/// they branch. They start from fixed places, so a grid decides only how many generations show, and any
/// window can be worked out alone.
struct Gullies {
    /// Gives the ground of a swath, from how deep gullies cut at each sample.
    using Ground = std::function<Grid<float>(const Swath&, const Grid<float>& cuts)>;

    GridShape largest; ///< One of the first generation starts in each of its cells.
    float depth = 1;   ///< In proportion to the slope.
    std::uint64_t seed = 0;
    Carver carver = carveGrooves;

    /// How deep they cut, at each sample.
    Grid<float> cutsIn(const Swath& swath, const Ground& ground) const;
};

} // namespace tilth
