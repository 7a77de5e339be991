#include "terrain/HeightStatistics.h"

#include "base/system/WideLoops.h"
#include <array>

namespace tilth {

namespace {

TILTH_WIDE_LOOPS HeightStatistics statisticsOf(std::span<const float> heights) {
    // Compilers will not vectorise one running minimum of floats, but do vectorise many side by side.
    constexpr size_t lanes = 64;
    std::array<float, lanes> low{};
    std::array<float, lanes> high{};
    low.fill(INFINITY);
    high.fill(-INFINITY);
    HeightStatistics all;
    for (size_t start = 0; start < heights.size(); start += lanes) {
        const size_t count = std::min(lanes, heights.size() - start);
        int voids = 0;
        for (size_t lane = 0; lane < count; ++lane) {
            const float height = heights[start + lane];
            low[lane] = height < low[lane] ? height : low[lane];
            high[lane] = height > high[lane] ? height : high[lane];
            voids += int(std::isnan(height));
        }
        all.voids += voids;
    }
    for (size_t lane = 0; lane < lanes; ++lane)
        all.span.add(HeightSpan{low[lane], high[lane]});
    return all;
}

} // namespace

HeightStatistics HeightStatistics::of(std::span<const float> heights) {
    return statisticsOf(heights);
}

} // namespace tilth
