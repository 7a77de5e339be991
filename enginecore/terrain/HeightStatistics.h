#pragma once

#include "base/Parameter.h"

#include <cmath>
#include <span>

namespace tilth {

/// The lowest and highest of some heights, voids aside. Low is above high when there are none.
struct HeightSpan {
    float low = INFINITY;
    float high = -INFINITY;

    void add(float height) {
        low = height < low ? height : low;
        high = height > high ? height : high;
    }
    void add(HeightSpan other) {
        low = std::min(low, other.low);
        high = std::max(high, other.high);
    }
    bool empty() const { return low > high; }
};

struct HeightStatistics {
    HeightSpan span;
    std::int64_t voids = 0;

    static HeightStatistics of(std::span<const float> heights);
    void add(const HeightStatistics& other) {
        span.add(other.span);
        voids += other.voids;
    }
    /// 0 to 0 when all are voids.
    Range range() const { return span.empty() ? Range{} : Range{span.low, span.high}; }
};

} // namespace tilth
