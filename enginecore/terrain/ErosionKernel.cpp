#include "terrain/ErosionKernel.h"

#include "base/Parallel.h"

#include <numeric>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "terrain/ErosionKernel.cpp"
#include <hwy/foreach_target.h>

#include <hwy/highway.h>

#include "terrain/LayerStack.h"

#ifndef TILTH_EROSION_SHARED
#define TILTH_EROSION_SHARED
namespace tilth::erosion {

/// Rows of grids that have a border of one sample, and room for a last vector to spill into.
struct Rows {
    std::ptrdiff_t stride;
    int columns;
    const float* height;
    const float* softness;
    float* area; ///< What a sample has received.
    float* load;
    float* areaShare; ///< What it sends for each unit of a neighbour's weight.
    float* loadShare;
    float* nextHeight;
};

} // namespace tilth::erosion
#endif

HWY_BEFORE_NAMESPACE();
namespace tilth::erosion::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;
using Lanes = hn::ScalableTag<float>;

/// The four sides come first, and then the four corners.
HWY_INLINE std::array<std::ptrdiff_t, 8> neighbourSteps(std::ptrdiff_t stride) {
    return {1, stride, -1, -stride, stride + 1, stride - 1, -stride - 1, 1 - stride};
}

void sendRow(const Rows rows, std::ptrdiff_t first, const ErosionRates rates) {
    const Lanes d;
    const auto zero = hn::Zero(d);
    const auto one = hn::Set(d, 1);
    for (std::ptrdiff_t at = first; at < first + rows.columns; at += std::ptrdiff_t(hn::Lanes(d))) {
        const auto height = hn::LoadU(d, rows.height + at);
        auto weights = zero;
        auto steepest = zero;
        auto slide = zero;
        const auto steps = neighbourSteps(rows.stride);
#pragma GCC unroll 8
        for (size_t index = 0; index < 8; ++index) {
            auto slope = height - hn::LoadU(d, rows.height + at + steps[index]);
            if (index >= 4)
                slope = slope * hn::Set(d, 0.70710678f);
            const auto drop = hn::Max(slope, zero);
            weights += drop * drop;
            steepest = hn::Max(steepest, drop);
            slide +=
                hn::Min(hn::Max(slope, hn::Set(d, -rates.talusDrop)), hn::Set(d, rates.talusDrop)) - slope;
        }
        const auto area = hn::LoadU(d, rows.area + at);
        const auto load = hn::LoadU(d, rows.load + at);
        const auto root = hn::Sqrt(area);
        const auto flows = weights > hn::Set(d, 1e-20f);
        const auto cut =
            hn::IfThenElseZero(hn::And(flows, height > hn::Set(d, rates.seaLevel)),
                               hn::Min(hn::Set(d, rates.cutting) * hn::LoadU(d, rows.softness + at) * root,
                                       hn::Set(d, ErosionRates::mostCut)) *
                                   steepest);
        const auto carries = hn::Set(d, ErosionRates::capacity) * root * steepest;
        const auto settle =
            load *
            hn::IfThenElse(
                flows, hn::Min(hn::Set(d, rates.settling) * (carries + load) / (carries * root), one), one);
        const auto perWeight = hn::IfThenElseZero(flows, one / weights);
        hn::StoreU(area * perWeight, d, rows.areaShare + at);
        hn::StoreU((load - settle + cut) * perWeight, d, rows.loadShare + at);
        hn::StoreU(height + (settle - cut + slide * hn::Set(d, rates.sliding)), d, rows.nextHeight + at);
        // On the rim, the caller needs the load itself.
        hn::StoreU(load - settle + cut, d, rows.load + at);
    }
}

void receiveRow(const Rows rows, std::ptrdiff_t first) {
    const Lanes d;
    for (std::ptrdiff_t at = first; at < first + rows.columns; at += std::ptrdiff_t(hn::Lanes(d))) {
        const auto height = hn::LoadU(d, rows.height + at);
        auto area = hn::Set(d, 1);
        auto load = hn::Zero(d);
        const auto steps = neighbourSteps(rows.stride);
#pragma GCC unroll 8
        for (size_t index = 0; index < 8; ++index) {
            auto drop = hn::Max(hn::LoadU(d, rows.height + at + steps[index]) - height, hn::Zero(d));
            if (index >= 4)
                drop = drop * hn::Set(d, 0.70710678f);
            area += drop * drop * hn::LoadU(d, rows.areaShare + at + steps[index]);
            load += drop * drop * hn::LoadU(d, rows.loadShare + at + steps[index]);
        }
        hn::StoreU(area, d, rows.area + at);
        hn::StoreU(load, d, rows.load + at);
    }
}

} // namespace tilth::erosion::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace tilth {

namespace erosion {
HWY_EXPORT(sendRow);
HWY_EXPORT(receiveRow);
} // namespace erosion

Result<double> stepErosion(Grid<float>& heights, const ErosionRates& rates, const Job& job) {
    using namespace erosion;
    constexpr int spill = 32;
    constexpr int rowsInBand = 32;
    const int columns = heights.columns();
    const int count = heights.rows();
    const auto padded = [&](float value) { return Grid<float>(columns + spill, count + 3, value); };
    Grid<float> height = padded(0);
    Grid<float> nextHeight = padded(0);
    Grid<float> softness = padded(0);
    Grid<float> area = padded(1);
    Grid<float> load = padded(0);
    Grid<float> areaShare = padded(0);
    Grid<float> loadShare = padded(0);
    height.paste(heights, heights.whole(), 1, 1);
    const auto forRows = [&](const auto& work) {
        parallelFor((count + rowsInBand - 1) / rowsInBand, [&](int band) {
            for (int y = band * rowsInBand + 1; y <= std::min((band + 1) * rowsInBand, count); ++y)
                work(y);
        });
    };
    forRows([&](int y) {
        for (int x = 0; x < columns; ++x)
            softness(x + 1, y) = rates.softnessAt(size_t(y - 1) * columns + x);
    });

    std::vector<double> left(count + 1);
    for (int step = 0; step < rates.steps; ++step) {
        TILTH_CHECK(job.proceed());
        job.report(double(step) / rates.steps);
        for (int y = 1; y <= count; ++y) {
            height(0, y) = height(1, y);
            std::ranges::fill(height.row(y).subspan(columns + 1), height(columns, y));
        }
        std::ranges::copy(height.row(1), height.row(0).begin());
        std::ranges::copy(height.row(count), height.row(count + 1).begin());

        const Rows rows{height.columns(), columns,          &height(0, 0),    &softness(0, 0),  &area(0, 0),
                        &load(0, 0),      &areaShare(0, 0), &loadShare(0, 0), &nextHeight(0, 0)};
        forRows([&](int y) {
            HWY_DYNAMIC_DISPATCH(sendRow)(rows, y * rows.stride + 1, rates);
            for (int x = 1; x <= columns; x += y == 1 || y == count ? 1 : columns - 1) {
                left[y] += load(x, y);
                loadShare(x, y) = 0;
            }
            areaShare(columns + 1, y) = loadShare(columns + 1, y) = 0;
        });
        forRows([&](int y) { HWY_DYNAMIC_DISPATCH(receiveRow)(rows, y * rows.stride + 1); });
        std::swap(height, nextHeight);
    }
    forRows([&](int y) {
        for (int x = 1; x <= columns; ++x) {
            heights(x - 1, y - 1) = height(x, y);
            left[y] += load(x, y);
        }
    });
    return std::accumulate(left.begin(), left.end(), 0.0);
}

} // namespace tilth
#endif
