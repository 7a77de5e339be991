#pragma once

#include "base/Job.h"
#include "terrain/GridShape.h"

#include <array>
#include <optional>

namespace tilth {

/// The measures by which geomorphologists compare land. docs/landforms.md defines each.
struct Landforms {
    static constexpr int slopeClass = 5; ///< Degrees.

    double relief = 0;
    std::array<double, 3> slopePercentiles{};          ///< The 10th, 50th and 90th, in degrees.
    std::array<double, 90 / slopeClass> slopeShares{}; ///< Of the land, in each class.
    std::array<double, 11> hypsometry{};               ///< The share at or above each tenth of the relief.
    double hypsometricIntegral = 0;
    double pondedShare = 0;
    double deepestPond = 0;
    double channelArea = 0;     ///< Square metres upslope from which a sample counts as a channel.
    double drainageDensity = 0; ///< Kilometres of channel for each square kilometre.
    // These are missing where there are too few channels to tell.
    std::optional<double> hackExponent;
    std::optional<double> concavity;
    std::optional<double> gridBias; ///< 1 if no direction of the grid is favoured.

    /// Of the land alone: not of voids, or what lies under `seaLevel`. It fails if there is none.
    static Result<Landforms> of(const Grid<float>& heights, const GridShape& shape, double seaLevel,
                                const Job& job);
    size_t bytes() const { return sizeof(Landforms); }
};

} // namespace tilth
