#pragma once

#include "base/Job.h"
#include "readings/FarmRecord.h"
#include "readings/FieldModel.h"

namespace tilth {

/// Fails with what is needed, unless a FieldModel can be learnt from it.
Result<> checkHistory(const DayTable& history, Warnings& warnings);

/// How well so many probes told the mean of all, in quarters of the record that took no part in choosing
/// them.
struct ThinningError {
    int count = 0;
    double error = 0;       ///< Root mean square.
    double randomError = 0; ///< Of the plain mean of as many at random: the median of 101 draws.
    double held = 0;        ///< The share of days on which the 90% interval did.
};

struct Thinning {
    std::vector<int> ranking; ///< Columns of the table, the most telling first. Any first few are the choice
                              ///< for that number.
    std::vector<ThinningError> curve;
};

/// The probes that still stand, and have been read for long enough to be kept.
std::vector<int> candidatesIn(const DayTable& history);

/// For each number up to `most`. `fields` are groups whose own means matter too. It needs checkHistory().
Result<Thinning> thin(const DayTable& all, int most, std::vector<ProbeGroup> fields, const Job& job);

ProbeGroup everyProbeOf(const DayTable& table);

} // namespace tilth
