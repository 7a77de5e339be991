#pragma once

#include "base/Grid.h"
#include "base/Job.h"
#include "base/Random.h"

namespace tilth {

// Erosion as a stencil, after Schott and others (2024). In each step, water and its load move one cell,
// shared among lower neighbours by the square of the slope. Lengths are in cells, and heights in metres. For
// each sample:
//
//     cut    = min(cutting x softness x sqrt(area), 0.1) x steepest drop, above the sea
//     settle = load x min(settling x (1 + load / (capacity x sqrt(area) x steepest drop)) / sqrt(area), 1),
//     or all of it in a pit slide  = sliding x what each neighbour's difference exceeds the talus drop by
//
// The rim's load leaves the grid, and so does what is still carried at the end.

struct ErosionRates {
    static constexpr float mostCut = 0.1f;
    static constexpr float capacity = 0.3f;
    float cutting;
    float settling;
    float talusDrop;
    float sliding;
    float seaLevel;
    std::uint64_t seed;
    int steps;

    /// From 0.5 to 1.5.
    float softnessAt(size_t sample) const { return 0.5f + float(scramble(seed + sample) >> 48) / 65536; }
};

/// Gives the sum of heights that left the grid.
using ErosionStepper = Result<double> (*)(Grid<float>& heights, const ErosionRates& rates, const Job& job);
Result<double> stepErosion(Grid<float>& heights, const ErosionRates& rates, const Job& job);

} // namespace tilth
