#pragma once

#include "base/Region.h"
#include "sensors/PlanProblem.h"

namespace tilth {

/// A value at some place, as a weighted sum of the values at nearby sites.
struct Blend {
    std::vector<std::pair<int, double>> weights;
    double of(std::span<const double> values) const;
};

/// Ways to rebuild a field from its sites alone. Each uses the twelve nearest.
struct Interpolator {
    enum class Method { InverseDistance, Kriging } method = Method::InverseDistance;
    // Kriging's exponential variogram.
    double range = 100;
    double nugget = 0.1;

    /// Ordinary kriging, with the variogram that best predicts each site from the others. `samples` holds a
    /// value for each site, on each of some days.
    static Interpolator krigingFor(const Sites& sites, const std::vector<std::vector<double>>& samples);
    /// There must be a site other than `without`.
    Blend at(Point place, const Sites& sites, int without = -1) const;
};

} // namespace tilth
