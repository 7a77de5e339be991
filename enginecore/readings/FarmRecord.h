#pragma once

#include "readings/Quality.h"

namespace tilth {

/// Sound daily means of one gauge, for the probes and days that have any.
struct DayTable {
    std::vector<const CheckedProbe*> probes;
    std::vector<Date> dates;
    std::vector<std::vector<float>> rows; ///< By day, and then by probe; NaN where there is none.
};

/// A probe that somebody should go and look at.
struct Visit {
    const CheckedProbe* probe;
    Fault fault;
    Date since;
    std::vector<double> depths;
    std::string detail;
};

/// All the probes' readings, after the checks.
struct FarmRecord {
    std::vector<CheckedProbe> probes;
    size_t count = 0;
    Date first;
    Date last;

    /// A log's probe is removed unless its name is among `standing`.
    static FarmRecord of(const std::vector<ProbeLog>& logs, const std::vector<std::string>& standing);

    /// Downwards.
    std::vector<Gauge> gauges(Quantity quantity) const;
    /// Fails with the depths that there are.
    Result<Gauge> gaugeAt(Quantity quantity, double depth) const;
    std::optional<Gauge> gaugeNear(Quantity quantity, double depth) const;
    DayTable table(Gauge gauge) const;
    /// The mean of these probes on each day from `from` to the last. One that drops out is carried along with
    /// the others for a fortnight, so that a gap does not pass for weather.
    std::vector<float> meansFrom(Date from, Gauge gauge, const std::vector<int>& among) const;
    /// Those that are silent, stuck or impossible at the end of the record, or spiked thrice in its last
    /// week.
    std::vector<Visit> visits() const;
    size_t bytes() const;
};

/// Of those that are not NaN; NaN if none.
double meanOfKnown(std::span<const float> values);

} // namespace tilth
