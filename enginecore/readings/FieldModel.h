#pragma once

#include "base/Result.h"

#include <span>
#include <vector>

namespace tilth {

/// A value with its 90% interval.
struct Estimate {
    double value;
    double low;
    double high;
};

/// Some probes, by their columns, whose mean is wanted.
using ProbeGroup = std::vector<int>;

/// How probes move together, as a joint normal distribution of their readings on a day that is yet to come.
/// Each follows the field's mean with an offset and a gain of its own, and shares the rest with the probes
/// that it has resembled. Only a part of all that lasts into another season; see `persistence`.
class FieldModel {
public:
    using Days = std::span<const std::vector<float>>;
    static constexpr int leastDays = 30;

    /// From a row for each day, with NaN for gaps. Some day must have two readings.
    static FieldModel learn(Days days);

    /// The share of a probe's departure from the mean that is expected again.
    double persistence() const { return persistence_; }
    int daysOf(int probe) const { return days_[probe]; }

    /// Up to `count` of the candidates, each the one that tells the most about the groups' means that the
    /// earlier ones do not.
    std::vector<int> ranking(int count, const std::vector<int>& candidates,
                             const std::vector<ProbeGroup>& groups) const;

    /// The mean of each group, given the readings of one day that are not NaN. There must be one.
    std::vector<Estimate> estimate(std::span<const float> today, const std::vector<ProbeGroup>& groups) const;

private:
    struct Pattern;
    FieldModel(const Pattern& pattern, double persistence);
    double surpriseAt(std::span<const float> today) const;

    double persistence_;
    std::vector<int> days_;
    std::vector<double> reliability_; // How likely it is to report.
    std::vector<double> mean_;
    std::vector<double> covariance_;
};

} // namespace tilth
