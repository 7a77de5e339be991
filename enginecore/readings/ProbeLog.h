#pragma once

#include "base/Blob.h"
#include "base/Series.h"
#include "base/Settings.h"

#include <map>
#include <span>

namespace tilth {

/// Holds the probes' logs.
struct Readings {
    double depth = 0.3;

    static const Kind& kind();
};

/// The user's word on some days of a log, which overrules the checks.
struct Ruling {
    bool accepts = true;
    std::optional<Gauge> gauge; ///< All, if left out.
    Date from = Date::min();
    Date to = Date::max();

    /// From "accept" or "reject", and then any of a quantity with a depth, a first day and a last.
    static Result<Ruling> parse(std::string_view text);
    std::string text() const;
};

/// Samples in the order of time, and no two at one time.
using Gauges = std::map<Gauge, std::span<const Sample>>;

/// All that one probe has reported. It outlives its sensor, so that the others can stand in for it.
struct ProbeLog {
    std::string sensor;
    double east = 0;
    double north = 0;
    SharedBlob data;
    std::string rulings;

    static const Kind& kind();
    Result<> check() const;

    /// They lie in `data`.
    Gauges gauges() const;
    static SharedBlob dataOf(const Gauges& gauges);
    std::vector<Ruling> allRulings() const;
};

struct Merged {
    size_t added = 0;
    size_t known = 0;
    size_t contrary = 0; ///< At a known time, with another value. The known one stays.
    Sample firstContrary{};
};

/// The old samples, and those of `incoming`, in any order, that are at other times.
std::vector<Sample> merge(std::span<const Sample> old, std::vector<Sample> incoming, Merged& tally);

} // namespace tilth
