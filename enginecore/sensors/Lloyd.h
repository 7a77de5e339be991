#pragma once

#include "sensors/LayoutSteps.h"

namespace tilth {

/// Lloyd's method: moves each sensor to the centroid of its cell, again and again, until they settle. With a
/// weight, the centroid leans towards high values, so sensors gather there.
class Lloyd {
public:
    /// For about this many sensors.
    Lloyd(const PlanProblem& problem, int count);

    /// The kept sensors, and others at random up to `count`, more of them where the weight is high.
    Sites scatter(int count, Random& random) const;
    Sites relax(Sites sites, int mostSteps, const Job& job, const PlanWatcher& watch) const;

private:
    struct WeightSample {
        Point place;
        double density;
    };
    Sites centroids(const Sites& sites) const;

    const PlanProblem& problem_;
    std::vector<WeightSample> samples_; // Empty without a weight, when centroids are exact.
};

} // namespace tilth
