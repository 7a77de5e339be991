#pragma once

#include "sensors/FieldSamples.h"

namespace tilth {

/// Bezdek's fuzzy c-means, with a fuzziness of 1.5.
struct FuzzyClasses {
    Grid<double> centres; ///< A row for each class, by their first column.
    /// The fuzziness performance index and the normalised classification entropy. Each runs from 0 to 1, and
    /// is lowest for the number of classes that suits the data best.
    double fuzziness = 0;
    double entropy = 0;

    /// The best of a few seeded starts.
    static FuzzyClasses of(const FieldSamples& samples, int count);
    /// They add up to 1. Gives the sample's part of what c-means makes least.
    double memberships(const FieldSamples& samples, int sample, std::span<double> shares) const;
};

} // namespace tilth
