#pragma once

#include "base/Grid.h"
#include "base/Hash.h"
#include "base/Region.h"

namespace tilth {

/// Where samples lie: centred on the origin, with row 0 in the north. N samples span N - 1 cells. A scene's
/// own cells are square; those of a preview or a resized export need not be.
struct GridShape {
    int columns = 2;
    int rows = 2;
    double width = 1; ///< Metres from the first column to the last.
    double depth = 1;

    double cellWidth() const { return width / (columns - 1); }
    double cellDepth() const { return depth / (rows - 1); }
    double east(double column) const { return column * cellWidth() - width / 2; }
    double north(double row) const { return depth / 2 - row * cellDepth(); }
    Point pointAt(double column, double row) const { return {east(column), north(row)}; }
    /// The fractional column and row of a point.
    glm::dvec2 sampleAt(Point point) const {
        return {(point.x + width / 2) / cellWidth(), (depth / 2 - point.y) / cellDepth()};
    }

    Window whole() const { return {0, 0, columns, rows}; }
    Extent extent() const { return {{-width / 2, -depth / 2}, {width / 2, depth / 2}}; }
    Extent extentOf(const Window& window) const {
        return {pointAt(window.column, window.endRow() - 1), pointAt(window.endColumn() - 1, window.row)};
    }
    /// At least the samples within it; it may have no columns or no rows.
    Window windowOver(const Extent& area) const {
        const glm::dvec2 size(columns, rows);
        const glm::ivec2 first =
            glm::clamp(glm::floor(sampleAt({area.min.x, area.max.y})), glm::dvec2(0), size);
        const glm::ivec2 end =
            glm::clamp(glm::ceil(sampleAt({area.max.x, area.min.y})) + 1.0, glm::dvec2(0), size);
        return {first.x, first.y, end.x - first.x, end.y - first.y};
    }
    Hash hash() const { return Hash().add(columns).add(rows).add(width).add(depth); }

    /// The same ground with another number of samples.
    GridShape resampled(int newColumns, int newRows) const { return {newColumns, newRows, width, depth}; }
    /// The same ground with at most this many cells a side; itself if it has no more.
    GridShape thinnedTo(int mostCells) const {
        const int stride = (std::max(columns, rows) - 2) / mostCells + 1;
        return resampled((columns - 2) / stride + 2, (rows - 2) / stride + 2);
    }
    bool operator==(const GridShape&) const = default;
};

} // namespace tilth
