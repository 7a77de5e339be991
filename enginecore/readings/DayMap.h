#pragma once

#include "readings/FarmRecord.h"
#include "sensors/Interpolation.h"

namespace tilth {

/// One day's moisture between the probes: kriged, and drawn towards their mean for as much as kriging fails
/// to tell each probe from the others.
class DayMap {
public:
    /// Nothing unless three probes have a sound reading then.
    static std::optional<DayMap> of(const DayTable& table, Date date);

    struct Guess {
        double value;
        double reach; ///< Either way, of a 90% interval.
    };
    Guess at(Point place) const;

    /// The reach at a place that is as far from the probes as they are from each other.
    double usualReach() const { return 1.645 * error_; }
    const Sites& sites() const { return sites_; }
    const std::vector<double>& values() const { return values_; }

private:
    /// Kriging's own variance, as a share of the sill.
    double varianceOf(const Blend& blend, Point place) const;

    Sites sites_;
    std::vector<double> values_;
    Interpolator kriging_;
    double mean_ = 0;
    double trust_ = 0;
    double error_ = 0;
    double usualVariance_ = 0;
};

} // namespace tilth
