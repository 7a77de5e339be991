#include "terrain/rivers/Grooves.h"

#include "base/system/WideLoops.h"
#include "terrain/NoiseLayers.h"

#include <numeric>

namespace tilth {
namespace {

/// The four samples round a place, and their weights in a cubic B-spline.
struct SplineTaps {
    std::array<int, 4> samples{};
    std::array<float, 4> weights{};

    SplineTaps(double share, int count) {
        const double place = std::clamp(share, 0.0, 1.0) * (count - 1);
        const int cell = std::min(int(place), count - 2);
        const auto t = float(place - cell);
        const float u = 1 - t;
        samples = {std::max(cell - 1, 0), cell, cell + 1, std::min(cell + 2, count - 1)};
        weights = {u * u * u / 6, 2.0f / 3 - t * t * (1 - t / 2), 2.0f / 3 - u * u * (1 - u / 2),
                   t * t * t / 6};
    }
};

TILTH_WIDE_LOOPS void blendRows(const std::array<const float*, 4>& rows, std::array<float, 4> weights,
                                int count, float* __restrict out) {
    for (int x = 0; x < count; ++x)
        out[x] = rows[1][x] + weights[0] * (rows[0][x] - rows[1][x]) +
                 weights[2] * (rows[2][x] - rows[1][x]) + weights[3] * (rows[3][x] - rows[1][x]);
}

} // namespace

Swath::Swath(const GridShape& grid, const Window& part)
    : shape(grid), window(part), easts(window.columns + spare, window.rows), norths(easts) {
    for (int x = 0; x < easts.columns(); ++x)
        easts(x, 0) = float(shape.east(window.column + x));
    for (int y = 0; y < window.rows; ++y) {
        if (y > 0)
            std::ranges::copy(easts.row(0), easts.row(y).begin());
        std::ranges::fill(norths.row(y), float(shape.north(window.row + y)));
    }
}

void Swath::warp(double wavelength, double distance, std::uint64_t seed) {
    std::vector<double> columns(easts.columns());
    std::vector<double> rows(easts.rows());
    for (int x = 0; x < easts.columns(); ++x)
        columns[x] = shape.east(window.column + x) / wavelength + 0.37;
    for (int y = 0; y < easts.rows(); ++y)
        rows[y] = shape.north(window.row + y) / wavelength + 0.61;
    slack = float(distance);
    std::vector<float> noise(easts.values().size());
    for (Grid<float>* axis : {&easts, &norths}) {
        perlinGrid({3, 0.4, 2.3, latticeSeed(std::int64_t(seed++))}, columns, rows, noise);
        std::ranges::transform(axis->values(), noise, axis->values().begin(),
                               [most = slack](float place, float push) {
                                   return place + most * std::min(std::max(push, -1.0f), 1.0f);
                               });
    }
}

Grid<float> Swath::smoothly(const Grid<float>& values) const {
    const auto rowTaps = [&](int y) {
        return SplineTaps(double(window.row + y) / (shape.rows - 1), values.rows());
    };
    const int first = rowTaps(0).samples[0];
    Grid<float> across(window.columns, rowTaps(window.rows - 1).samples[3] - first + 1);
    for (int x = 0; x < window.columns; ++x) {
        const SplineTaps taps(double(window.column + x) / (shape.columns - 1), values.columns());
        for (int y = 0; y < across.rows(); ++y) {
            const auto at = [&, row = &values(0, first + y)](int tap) { return row[taps.samples[tap]]; };
            across(x, y) = at(1) + taps.weights[0] * (at(0) - at(1)) + taps.weights[2] * (at(2) - at(1)) +
                           taps.weights[3] * (at(3) - at(1));
        }
    }
    Grid<float> result = filled(0);
    for (int y = 0; y < window.rows; ++y) {
        const SplineTaps taps = rowTaps(y);
        const auto row = [&](int tap) { return &across(0, taps.samples[tap] - first); };
        blendRows({row(0), row(1), row(2), row(3)}, taps.weights, window.columns, &result(0, y));
    }
    return result;
}

GrooveMap::GrooveMap(const std::vector<Groove>& grooves, const GridShape& ground)
    : bins_(ground.thinnedTo(96)), grooves_(grooves.size()), starts_(size_t(bins_.columns) * bins_.rows + 2) {
    std::vector<int> homes;
    homes.reserve(grooves.size());
    for (const Groove& groove : grooves) {
        const glm::ivec2 bin = glm::clamp(glm::ivec2(bins_.sampleAt(groove.from)), glm::ivec2(0),
                                          glm::ivec2(bins_.columns, bins_.rows) - 1);
        homes.push_back(bin.y * bins_.columns + bin.x);
        ++starts_[homes.back() + 2];
        farthest_ = std::max(farthest_, groove.reach + glm::length(groove.along));
    }
    std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
    for (size_t index = 0; index < grooves.size(); ++index)
        grooves_[starts_[homes[index] + 1]++] = grooves[index];
}

void GrooveMap::carve(const Swath& swath, Grid<float>& surface, Carver carver) const {
    const Window bins = bins_.windowOver(swath.extent().grown(farthest_));
    for (int y = bins.row; y < bins.endRow() && !grooves_.empty(); ++y) {
        const int first = y * bins_.columns + bins.column;
        carver({grooves_.data() + starts_[first], grooves_.data() + starts_[first + bins.columns]}, swath,
               surface);
    }
}

} // namespace tilth
