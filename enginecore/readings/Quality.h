#pragma once

#include "base/Region.h"
#include "readings/ProbeLog.h"

namespace tilth {

/// Where several apply, the later one is given.
enum class Fault : std::uint8_t { None, Frozen, Spiking, Stuck, Impossible, Rejected, Silent };

/// Such as "stuck".
std::string_view nameOf(Fault fault);

/// A stretch of readings that are not trusted, or of days with none.
struct Flag {
    Fault fault;
    Date from;
    Date to;
    size_t count = 0;
    std::string detail;
    bool isOverruled = false;
    bool goesOn = false; ///< It reaches the end of the record.
};

/// One gauge of one probe, after the checks.
struct CheckedSeries {
    Gauge gauge;
    size_t count = 0;
    std::vector<Flag> flags;
    Date first;
    std::vector<float> daily; ///< The mean of each day's sound readings, or NaN.

    Date last() const { return first + std::chrono::days(daily.size() - 1); }
    float on(Date date) const { return date < first || date > last() ? NAN : daily[(date - first).count()]; }
};

struct CheckedProbe {
    std::string name;
    Point place;
    bool isRemoved = false;
    std::vector<CheckedSeries> series; ///< By quantity, and then downwards.

    /// Null if it does not measure that.
    const CheckedSeries* find(Gauge gauge) const;
};

/// A probe that reports nothing up to `latest` is silent. `outcomes` gets what holds of each sample, after
/// the rulings.
std::vector<CheckedSeries> checkLog(const ProbeLog& log, std::optional<Date> latest,
                                    std::map<Gauge, std::vector<Fault>>* outcomes = nullptr);

} // namespace tilth
