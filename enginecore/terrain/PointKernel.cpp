// Perlin noise at scattered points, for when the samples do not lie on a grid.
//
// Gathering four corners' gradients for each point would take most of the time. But the points of a warped
// grid still come in rows, so those of one vector mostly lie in a few neighbouring cells. The gradients under
// all the points are laid out once, and a vector then loads its cells' corners whole and shuffles them into
// place. One that lies in a single cell needs no shuffle. All ways give the same bits.

#include "terrain/PerlinKernel.h"
#include "terrain/PerlinLattice.h"

#include <algorithm>
#include <cmath>
#include <vector>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "terrain/PointKernel.cpp"
#include <hwy/foreach_target.h>

#include <bit>
#include <hwy/highway.h>

#ifndef TILTH_POINTS_SHARED
#define TILTH_POINTS_SHARED
namespace tilth::perlin {

struct PointOctave {
    std::uint32_t originHash;
    float west; ///< Of the origin, within its cell.
    float north;
    float frequency;
    float gain;

    // The laid-out gradients. Each row holds those of two lattice rows by turns. Empty if that would not pay.
    std::vector<float> xGradients;
    std::vector<float> zGradients;
    std::ptrdiff_t stride = 0;
    float left = 0; ///< The first cell.
    float top = 0;

    void layOut(const std::array<float, 4>& bounds, size_t points, int lanes) {
        const auto cellOf = [&](float place, float shift) { return std::floor(place * frequency + shift); };
        left = cellOf(bounds[0], west);
        top = cellOf(bounds[2], north);
        const float columns = cellOf(bounds[1], west) - left + 2;
        const float rows = cellOf(bounds[3], north) - top + 2;
        const bool pays = lanes >= 4 && columns * rows < std::min(float(points) / 8, 1e6f) &&
                          std::abs(left) + std::abs(top) < 2e6f;
        if (!pays)
            return;
        stride = 2 * int(columns);

        xGradients.resize(size_t(rows) * stride + lanes);
        zGradients.resize(xGradients.size());
        const Gradients& table = gradients();
        for (int row = 0; row < int(rows); ++row)
            for (int column = 0; column < int(columns); ++column) {
                const std::uint32_t hash = hashX * std::uint32_t(int(left) + column) +
                                           hashZ * std::uint32_t(int(top) + row) + originHash;
                const std::uint32_t index = (hash ^ (hash >> 8)) & 255;
                const std::ptrdiff_t own = row * stride + 2 * std::ptrdiff_t(column);
                const std::ptrdiff_t above = row > 0 ? own - stride + 1 : own;
                xGradients[own] = xGradients[above] = table.x[index];
                zGradients[own] = zGradients[above] = table.z[index];
            }
    }
};

} // namespace tilth::perlin
#endif

HWY_BEFORE_NAMESPACE();
namespace tilth::perlin::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;
using Lanes = hn::ScalableTag<float>;
using Wholes = hn::RebindToSigned<Lanes>;
using Values = hn::Vec<Lanes>;

HWY_INLINE Values fadeOf(Values t) {
    const Lanes d;
    return t * t * t * (t * (t * hn::Set(d, 6) - hn::Set(d, 15)) + hn::Set(d, 10));
}

constexpr size_t laneCount = hn::MaxLanes(Lanes());
static_assert(laneCount <= 16);

/// Points go through each stage a batch at a time, since one long chain for each would leave the processor
/// waiting, and so that what is worked out for each vector of them is itself worked out in vectors.
constexpr size_t batchVectors = 32;
constexpr size_t batchSize = batchVectors * laneCount;
template <class T>
using PerVector = std::array<T, batchVectors>;

/// Of a batch's points, x or z.
struct Axis {
    HWY_ALIGN std::array<float, batchSize> places;
    PerVector<float> least;
    PerVector<float> most;
    PerVector<float> firstCell; ///< In the octave at hand.

    template <class Choose>
    HWY_INLINE void findExtremes(PerVector<float>& extremes, [[maybe_unused]] Choose choose) {
        const float* from = places.data();
#if HWY_TARGET != HWY_SCALAR
        HWY_ALIGN std::array<float, batchSize / 2> halved;
        const Lanes d;
        for (size_t count = batchSize; count > batchVectors; count /= 2, from = halved.data())
            for (size_t at = 0; at < count; at += 2 * laneCount) {
                const Values first = hn::Load(d, from + at);
                const Values second = hn::Load(d, from + at + laneCount);
                hn::Store(choose(hn::ConcatEven(d, second, first), hn::ConcatOdd(d, second, first)), d,
                          &halved[at / 2]);
            }
#endif
        std::copy_n(from, batchVectors, extremes.begin());
    }

    /// The rest is filled with the last of them.
    HWY_INLINE void take(std::span<const float> values) {
        std::fill(std::ranges::copy(values, places.begin()).out, places.end(), values.back());
        findExtremes(least, [](Values a, Values b) HWY_ATTR { return hn::Min(a, b); });
        findExtremes(most, [](Values a, Values b) HWY_ATTR { return hn::Max(a, b); });
    }

    HWY_INLINE Values placeIn(size_t at, float frequency, float shift) const {
        const Lanes d;
        return hn::Load(d, &places[at]) * hn::Set(d, frequency) + hn::Set(d, shift);
    }

    /// For the vectors from `first` on: how many cells beyond its first each reaches.
    HWY_INLINE Values reachOf(size_t first, float frequency, float shift) {
        const Lanes d;
        const Values low = hn::Floor(hn::LoadU(d, &least[first]) * hn::Set(d, frequency) + hn::Set(d, shift));
        hn::StoreU(low, d, &firstCell[first]);
        return hn::Floor(hn::LoadU(d, &most[first]) * hn::Set(d, frequency) + hn::Set(d, shift)) - low;
    }
};

/// How the points of a vector lie among an octave's cells.
enum Spread { OneCell, TwoRows, FourRows, Scattered };

struct Batch {
    Axis x;
    Axis z;
    HWY_ALIGN std::array<float, batchSize> sum;
    HWY_ALIGN std::array<float, batchSize> weight;
    PerVector<std::int32_t> start; ///< Of its first cell, in the laid-out gradients.
    /// A bit for each vector. A branch on each one's spread could not be foreseen.
    std::array<std::uint32_t, Scattered + 1> bySpread;
};

HWY_INLINE void sortBySpread(const PointOctave& octave, Batch& batch) {
    const Lanes d;
    const Wholes wholes;
    batch.bySpread = {};
    for (size_t at = 0; at < batchVectors; at += laneCount) {
        const Values across = batch.x.reachOf(at, octave.frequency, octave.west);
        const Values down = batch.z.reachOf(at, octave.frequency, octave.north);
        const Values start = (hn::LoadU(d, &batch.z.firstCell[at]) - hn::Set(d, octave.top)) *
                                 hn::Set(d, float(octave.stride)) +
                             (hn::LoadU(d, &batch.x.firstCell[at]) - hn::Set(d, octave.left)) * hn::Set(d, 2);
        hn::StoreU(hn::ConvertTo(wholes, start), wholes, &batch.start[at]);
        const auto fits =
            hn::And(across < hn::Set(d, octave.stride > 0 ? 0.5f * laneCount : 0), down < hn::Set(d, 4));
        const auto fitsTwo = hn::And(fits, down < hn::Set(d, 2));
        const auto isOne = hn::And(fits, across + down == hn::Zero(d));
        const auto list = [&](Spread spread, hn::Mask<Lanes> chosen) HWY_ATTR {
            std::array<std::uint8_t, 8> bits{};
            hn::StoreMaskBits(d, chosen, bits.data());
            batch.bySpread[spread] |= std::uint32_t(bits[0] | bits[1] << 8) << at;
        };
        list(OneCell, isOne);
        list(TwoRows, hn::AndNot(isOne, fitsTwo));
        list(FourRows, hn::AndNot(fitsTwo, fits));
        list(Scattered, hn::Not(fits));
    }
}

/// `slope(east, south, x, z)` is the height at (x, z) from a corner of the cell, on its gradient.
template <class Slope>
HWY_INLINE Values blended(Values x, Values z, const Slope& slope) {
    const Lanes d;
    const Values pastX = x - hn::Set(d, 1);
    const Values pastZ = z - hn::Set(d, 1);
    const Values northWest = slope(0, 0, x, z);
    const Values southWest = slope(0, 1, x, pastZ);
    const Values north = northWest + (slope(1, 0, pastX, z) - northWest) * fadeOf(x);
    const Values south = southWest + (slope(1, 1, pastX, pastZ) - southWest) * fadeOf(x);
    return north + (south - north) * fadeOf(z);
}

template <Spread Way>
HWY_INLINE Values noiseAt(const PointOctave& octave, const Gradients& table, const Batch& batch,
                          size_t vector) {
    const Lanes d;
    const Wholes wholes;
    const size_t at = vector * laneCount;
    const Values placeX = batch.x.placeIn(at, octave.frequency, octave.west);
    const Values placeZ = batch.z.placeIn(at, octave.frequency, octave.north);
    const Values column = Way == OneCell ? hn::Set(d, batch.x.firstCell[vector]) : hn::Floor(placeX);
    const Values row = Way == OneCell ? hn::Set(d, batch.z.firstCell[vector]) : hn::Floor(placeZ);
    if constexpr (Way == Scattered) {
        const auto hash = hn::ConvertTo(wholes, column) * hn::Set(wholes, hashX) +
                          hn::ConvertTo(wholes, row) * hn::Set(wholes, hashZ) +
                          hn::Set(wholes, std::int32_t(octave.originHash));
        return blended(placeX - column, placeZ - row, [&](int east, int south, Values x, Values z) HWY_ATTR {
            const auto own = hash + hn::Set(wholes, std::int32_t(east * hashX + south * hashZ));
            const auto index = hn::And(hn::Xor(own, hn::ShiftRight<8>(own)), hn::Set(wholes, 255));
            return hn::GatherIndex(d, table.x.data(), index) * x +
                   hn::GatherIndex(d, table.z.data(), index) * z;
        });
    } else {
        // Adding 2^23 leaves a small whole number in the low bits, sooner than a conversion that minds
        // overflow.
        const Values first = hn::Set(d, 0x1p23f - 2 * batch.x.firstCell[vector] - batch.z.firstCell[vector]);
        const auto isLower = row > hn::Set(d, batch.z.firstCell[vector] + 1);
        const Values rowInPair = Way == FourRows ? hn::IfThenElse(isLower, row - hn::Set(d, 2), row) : row;
        const auto lanes = hn::BitCast(wholes, column + column + rowInPair + first);
        const auto order = hn::IndicesFromVec(d, hn::And(lanes, hn::Set(wholes, laneCount - 1)));
        const auto spread = [&](const float* gradients) HWY_ATTR {
            if (Way == OneCell)
                return hn::Set(d, *gradients);
            const Values upper = hn::TableLookupLanes(hn::LoadU(d, gradients), order);
            if (Way == TwoRows)
                return upper;
            return hn::IfThenElse(
                isLower, hn::TableLookupLanes(hn::LoadU(d, gradients + 2 * octave.stride), order), upper);
        };
        return blended(placeX - column, placeZ - row, [&](int east, int south, Values x, Values z) HWY_ATTR {
            const std::ptrdiff_t from =
                batch.start[vector] + 2 * std::ptrdiff_t(east) + south * octave.stride;
            return spread(octave.xGradients.data() + from) * x + spread(octave.zGradients.data() + from) * z;
        });
    }
}

template <Spread Way>
HWY_INLINE void addNoise(const PointOctave& octave, const Gradients& table, Fold fold, Batch& batch) {
    const Lanes d;
    const Values gain = hn::Set(d, octave.gain);
    for (std::uint32_t left = batch.bySpread[Way]; left != 0; left &= left - 1) {
        const size_t vector = std::countr_zero(left);
        const size_t at = vector * laneCount;
        Values noise = noiseAt<Way>(octave, table, batch, vector);
        if (fold != Fold::None)
            noise = hn::Abs(noise);
        // Ridges are rough only where the coarser octaves are high, which leaves the valleys smooth.
        if (fold == Fold::Ridged) {
            const Values crest = hn::Max(hn::Set(d, 1) - noise, hn::Zero(d));
            noise = hn::Set(d, 0.7f) * crest * crest * hn::Load(d, &batch.weight[at]);
            hn::Store(hn::Min(hn::Set(d, 2.5f) * noise, hn::Set(d, 1)), d, &batch.weight[at]);
        }
        hn::Store(hn::Load(d, &batch.sum[at]) + gain * noise, d, &batch.sum[at]);
    }
}

HWY_INLINE void addOctave(const PointOctave& octave, const Gradients& table, Fold fold, Batch& batch) {
    sortBySpread(octave, batch);

    addNoise<OneCell>(octave, table, fold, batch);
    addNoise<TwoRows>(octave, table, fold, batch);
    addNoise<FourRows>(octave, table, fold, batch);
    addNoise<Scattered>(octave, table, fold, batch);
}

HWY_INLINE void boundsOf(std::span<const float> values, float& low, float& high) {
    const Lanes d;
    Values lows = hn::Set(d, values[0]);
    Values highs = lows;
    size_t at = 0;
    for (; at + hn::Lanes(d) <= values.size(); at += hn::Lanes(d)) {
        lows = hn::Min(lows, hn::LoadU(d, &values[at]));
        highs = hn::Max(highs, hn::LoadU(d, &values[at]));
    }
    low = hn::GetLane(hn::MinOfLanes(d, lows));
    high = hn::GetLane(hn::MaxOfLanes(d, highs));
    for (const float value : values.subspan(at)) {
        low = std::min(low, value);
        high = std::max(high, value);
    }
}

void sumOctaves(std::vector<PointOctave>& octaves, Fold fold, std::span<const float> xs,
                std::span<const float> zs, std::span<float> out) {
    const Gradients& table = gradients();
    std::array<float, 4> bounds{};
    boundsOf(xs, bounds[0], bounds[1]);
    boundsOf(zs, bounds[2], bounds[3]);
    for (PointOctave& octave : octaves)
        octave.layOut(bounds, out.size(), laneCount);

    Batch batch;
    for (size_t first = 0; first < out.size(); first += batchSize) {
        const size_t count = std::min(batchSize, out.size() - first);
        batch.x.take(xs.subspan(first, count));
        batch.z.take(zs.subspan(first, count));
        batch.sum.fill(0);
        if (fold == Fold::Ridged)
            batch.weight.fill(1);
        for (const PointOctave& octave : octaves)
            addOctave(octave, table, fold, batch);
        std::copy_n(batch.sum.begin(), count, &out[first]);
    }
}

} // namespace tilth::perlin::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace tilth {

namespace perlin {
HWY_EXPORT(sumOctaves);
}

void perlinPoints(const Octaves& octaves, Fold fold, double originX, double originZ,
                  std::span<const float> xs, std::span<const float> zs, std::span<float> out) {
    using namespace perlin;
    if (out.empty())
        return;
    std::vector<PointOctave> each;
    double frequency = 1;
    float gain = 1;
    for (int octave = 0; octave < octaves.count;
         ++octave, frequency *= octaves.lacunarity, gain *= float(octaves.persistence)) {
        const LatticePlace west = locate(originX * frequency);
        const LatticePlace north = locate(originZ * frequency);
        each.push_back(
            {hashX * west.cell + hashZ * north.cell + hashSeed * (std::uint32_t(octaves.seed) + octave),
             float(west.fraction), float(north.fraction), float(frequency), gain});
    }
    HWY_DYNAMIC_DISPATCH(sumOctaves)(each, fold, xs, zs, out);
}

} // namespace tilth
#endif
