#include "terrain/Voids.h"

#include "base/Parallel.h"

#include <cmath>

namespace tilth {
namespace {

/// NaN if the window holds only voids.
float meanOfKnown(const Grid<float>& heights, Window window) {
    window = window.within(heights.whole());
    double sum = 0;
    int known = 0;
    for (int row = window.row; row < window.endRow(); ++row)
        for (int column = window.column; column < window.endColumn(); ++column)
            if (const float height = heights(column, row); !std::isnan(height)) {
                sum += height;
                ++known;
            }
    return known == 0 ? NAN : float(sum / known);
}

/// Sets `filled` to `value(column, row)` wherever `original` is void.
template <class Compute>
void setVoids(const Grid<float>& original, Grid<float>& filled, Compute value) {
    parallelFor(original.rows(), [&](int row) {
        for (int column = 0; column < original.columns(); ++column)
            if (std::isnan(original(column, row)))
                filled(column, row) = value(column, row);
    });
}

} // namespace

Grid<float> reachIntoVoids(const Grid<float>& heights) {
    Grid<float> reached = heights;
    setVoids(heights, reached,
             [&](int column, int row) { return meanOfKnown(heights, {column - 1, row - 1, 3, 3}); });
    return reached;
}

// Fills a grid of half the size first, takes that as a guess, and smooths the guess against the known
// heights.
Grid<float> fillVoids(Grid<float> heights) {
    if (std::ranges::none_of(heights.values(), [](float height) { return std::isnan(height); }))
        return heights;
    if (heights.values().size() == 1)
        return {1, 1};

    Grid<float> half((heights.columns() + 1) / 2, (heights.rows() + 1) / 2);
    parallelFor(half.rows(), [&](int row) {
        for (int column = 0; column < half.columns(); ++column)
            half(column, row) = meanOfKnown(heights, {2 * column, 2 * row, 2, 2});
    });
    half = fillVoids(std::move(half));

    Grid<float> filled = heights;
    setVoids(heights, filled, [&](int column, int row) { return half(column / 2, row / 2); });
    Grid<float> smoothed = filled;
    for (int pass = 0; pass < 6; ++pass) {
        setVoids(heights, smoothed,
                 [&](int column, int row) { return meanOfKnown(filled, {column - 1, row - 1, 3, 3}); });
        std::swap(filled, smoothed);
    }
    return filled;
}

} // namespace tilth
