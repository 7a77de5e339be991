// Between two lattice rows, one octave at row fraction t with fade s is
//
//     (1 - s) (A0[x] + B0[x] t) + s (A1[x] + B1[x] (t - 1))
//
// where A and B are a lattice row's gradient terms, interpolated along x. They change only when the scan
// crosses a lattice row, so a sample costs four multiplies and four adds per octave, and no hashing.
// MulAdd is avoided throughout, because it fuses on some instruction sets and not on others.

#include "terrain/PerlinKernel.h"

#include "terrain/PerlinLattice.h"

#include <hwy/aligned_allocator.h>

#include <algorithm>
#include <array>
#include <vector>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "terrain/PerlinKernel.cpp"
#include <hwy/foreach_target.h>

#include <hwy/highway.h>

#ifndef TILTH_PERLIN_SHARED
#define TILTH_PERLIN_SHARED

namespace tilth::perlin {

/// 6t^5 - 15t^4 + 10t^3, taken about its middle, where float32 loses least.
inline float fadeCurve(float t) {
    const float u = t - 0.5f;
    const float square = u * u;
    return 0.5f + u * (1.875f + square * (6 * square - 5));
}

struct LatticeRow {
    float* a;
    float* b;
};

/// One octave's state during the scan. The arrays have a value per column, and padding.
struct Octave {
    double frequency;
    double amplitude;
    std::uint32_t seedHash;
    float* fraction;
    float* fade;
    std::int32_t* columnHash;
    std::vector<int> runStarts; ///< The first column in each lattice cell, and then the number of columns.
    std::vector<std::int32_t> rowCells;
    std::vector<std::array<float, 4>> rowWeights;
    LatticeRow north;
    LatticeRow south;
    std::int64_t northCell = INT64_MIN;
    std::array<float, 4> weights; ///< Of north.a, north.b, south.a and south.b in the current row.
};

} // namespace tilth::perlin
#endif

HWY_BEFORE_NAMESPACE();
namespace tilth::perlin::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;
using Floats = hn::ScalableTag<float>;
using Vector = hn::Vec<Floats>;

/// Apart from the scan, in loops that the compiler can vectorise.
void locateAll(std::span<const double> coordinates, double frequency, std::int32_t* cells, float* fractions) {
    int beyond = 0;
    for (size_t index = 0; index < coordinates.size(); ++index) {
        const double place = coordinates[index] * frequency;
        beyond |= int(std::abs(place) >= unwrappedReach);
        const double cell = std::floor(std::abs(place) < unwrappedReach ? place : 0);
        cells[index] = std::int32_t(cell);
        fractions[index] = float(place - cell);
    }
    for (size_t index = 0; beyond != 0 && index < coordinates.size(); ++index) {
        const LatticePlace place = locate(coordinates[index] * frequency);
        cells[index] = place.cell;
        fractions[index] = float(place.fraction);
    }
}

void placeColumns(Octave& octave, std::span<const double> xs) {
    locateAll(xs, octave.frequency, octave.columnHash, octave.fraction);
    for (size_t column = 0; column < xs.size(); ++column)
        octave.fade[column] = fadeCurve(octave.fraction[column]);
    std::int32_t* const hashes = octave.columnHash;
    for (size_t column = 0; column < xs.size(); ++column)
        hashes[column] = std::int32_t(hashX * std::uint32_t(hashes[column]));
    octave.runStarts.resize(xs.size() + 1);
    size_t runs = 1;
    for (size_t column = 1; column < xs.size(); ++column) {
        octave.runStarts[runs] = int(column);
        runs += hashes[column] != hashes[column - 1] ? 1 : 0;
    }
    octave.runStarts.resize(runs);
    octave.runStarts.push_back(int(xs.size()));
}

void placeRows(Octave& octave, std::span<const double> zs) {
    octave.rowCells.resize(zs.size());
    octave.rowWeights.resize(zs.size());
    std::vector<float> fractions(zs.size());
    locateAll(zs, octave.frequency, octave.rowCells.data(), fractions.data());
    const auto amplitude = float(octave.amplitude);
    for (size_t row = 0; row < zs.size(); ++row) {
        const float t = fractions[row];
        const float south = amplitude * fadeCurve(t);
        const float north = amplitude - south;
        octave.rowWeights[row] = {north, north * t, south, south * (t - 1)};
    }
}

HWY_INLINE void interpolate(const Octave& octave, LatticeRow row, size_t column, Vector westX, Vector westZ,
                            Vector eastX, Vector eastZ) {
    const Floats d;
    const Vector fraction = hn::LoadU(d, octave.fraction + column);
    const Vector fade = hn::LoadU(d, octave.fade + column);
    const Vector west = westX * fraction;
    const Vector east = eastX * (fraction - hn::Set(d, 1));
    hn::StoreU(west + (east - west) * fade, d, row.a + column);
    hn::StoreU(westZ + (eastZ - westZ) * fade, d, row.b + column);
}

void fillLatticeRow(const Octave& octave, std::int64_t cell, LatticeRow row) {
    const Floats d;
    const Gradients& table = gradients();
    const std::uint32_t rowHash = hashZ * std::uint32_t(cell) + octave.seedHash;
    const size_t columns = octave.runStarts.back();

    // Gathers are slow, so they pay only where a lattice cell is a few columns wide.
    if (octave.runStarts.size() * 3 > columns) {
        const hn::RebindToSigned<Floats> whole;
        for (size_t column = 0; column < columns; column += hn::Lanes(d)) {
            auto west = hn::LoadU(whole, octave.columnHash + column) + hn::Set(whole, std::int32_t(rowHash));
            auto east = west + hn::Set(whole, hashX);
            west = hn::And(hn::Xor(west, hn::ShiftRight<8>(west)), hn::Set(whole, 255));
            east = hn::And(hn::Xor(east, hn::ShiftRight<8>(east)), hn::Set(whole, 255));
            interpolate(octave, row, column, hn::GatherIndex(d, table.x.data(), west),
                        hn::GatherIndex(d, table.z.data(), west), hn::GatherIndex(d, table.x.data(), east),
                        hn::GatherIndex(d, table.z.data(), east));
        }
        return;
    }
    // A run's last store spills into the next run, which then overwrites it.
    for (size_t run = 0; run + 1 < octave.runStarts.size(); ++run) {
        std::uint32_t west = std::uint32_t(octave.columnHash[octave.runStarts[run]]) + rowHash;
        std::uint32_t east = west + hashX;
        west = (west ^ (west >> 8)) & 255;
        east = (east ^ (east >> 8)) & 255;
        for (int column = octave.runStarts[run]; column < octave.runStarts[run + 1];
             column += int(hn::Lanes(d)))
            interpolate(octave, row, column, hn::Set(d, table.x[west]), hn::Set(d, table.z[west]),
                        hn::Set(d, table.x[east]), hn::Set(d, table.z[east]));
    }
}

HWY_INLINE void moveToRow(Octave& octave, size_t row) {
    const std::int32_t cell = octave.rowCells[row];
    if (cell != octave.northCell) {
        if (cell == octave.northCell + 1)
            std::swap(octave.north, octave.south);
        else
            fillLatticeRow(octave, cell, octave.north);
        fillLatticeRow(octave, std::int64_t(cell) + 1, octave.south);
        octave.northCell = cell;
    }
    octave.weights = octave.rowWeights[row];
}

HWY_INLINE Vector octaveAt(const Octave& octave, size_t column) {
    const Floats d;
    const Vector north = hn::Load(d, octave.north.a + column) * hn::Set(d, octave.weights[0]) +
                         hn::Load(d, octave.north.b + column) * hn::Set(d, octave.weights[1]);
    const Vector south = hn::Load(d, octave.south.a + column) * hn::Set(d, octave.weights[2]) +
                         hn::Load(d, octave.south.b + column) * hn::Set(d, octave.weights[3]);
    return north + south;
}

/// Sums the octaves for four vectors of columns, which share the loads of the weights.
HWY_INLINE void sumBlock(const std::vector<Octave>& octaves, size_t column, float* out) {
    const Floats d;
    const size_t lanes = hn::Lanes(d);
    Vector first = hn::Zero(d);
    Vector second = first;
    Vector third = first;
    Vector fourth = first;
    for (const Octave& octave : octaves) {
        first += octaveAt(octave, column);
        second += octaveAt(octave, column + lanes);
        third += octaveAt(octave, column + 2 * lanes);
        fourth += octaveAt(octave, column + 3 * lanes);
    }
    hn::StoreU(first, d, out);
    hn::StoreU(second, d, out + lanes);
    hn::StoreU(third, d, out + 2 * lanes);
    hn::StoreU(fourth, d, out + 3 * lanes);
}

void scan(const Octaves& settings, std::span<const double> xs, std::span<const double> zs, float* out) {
    const size_t lanes = hn::Lanes(Floats());
    const size_t block = 4 * lanes;
    const size_t columns = xs.size();
    const size_t padded = hwy::RoundUpTo(columns, block) + lanes;
    const size_t floatCount = padded * 6 * settings.count;
    const auto floats = hwy::AllocateAligned<float>(floatCount);
    std::fill_n(floats.get(), floatCount, 0.0f);
    std::vector<std::int32_t> hashes(padded * settings.count);
    std::vector<float> lastVector(lanes);

    std::vector<Octave> octaves(settings.count);
    for (int index = 0; index < settings.count; ++index) {
        Octave& octave = octaves[index];
        float* own = floats.get() + padded * 6 * index;
        octave = {.frequency = index == 0 ? 1 : octaves[index - 1].frequency * settings.lacunarity,
                  .amplitude = index == 0 ? 1 : octaves[index - 1].amplitude * settings.persistence,
                  .seedHash = hashSeed * (std::uint32_t(settings.seed) + index),
                  .fraction = own,
                  .fade = own + padded,
                  .columnHash = hashes.data() + padded * index,
                  .north = {own + 2 * padded, own + 3 * padded},
                  .south = {own + 4 * padded, own + 5 * padded}};
        placeColumns(octave, xs);
        placeRows(octave, zs);
    }

    for (size_t row = 0; row < zs.size(); ++row) {
        for (Octave& octave : octaves)
            moveToRow(octave, row);
        size_t column = 0;
        for (; column + block <= columns; column += block)
            sumBlock(octaves, column, out + column);
        for (; column < columns; column += lanes) {
            Vector sum = hn::Zero(Floats());
            for (const Octave& octave : octaves)
                sum += octaveAt(octave, column);
            hn::StoreU(sum, Floats(), lastVector.data());
            std::copy_n(lastVector.data(), std::min(lanes, columns - column), out + column);
        }
        out += columns;
    }
}

} // namespace tilth::perlin::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace tilth {
namespace perlin {
HWY_EXPORT(scan);
}

void perlinGrid(const Octaves& octaves, std::span<const double> xs, std::span<const double> zs,
                std::span<float> out) {
    using namespace perlin;
    HWY_DYNAMIC_DISPATCH(scan)(octaves, xs, zs, out.data());
}

} // namespace tilth
#endif
