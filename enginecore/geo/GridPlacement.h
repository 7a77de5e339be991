#pragma once

#include "base/Grid.h"
#include "base/Region.h"

namespace tilth {

/// Where a file's grid lies in its coordinate system, as in a GDAL geotransform. Grid places count from the
/// outer corner of the first cell, so its sample is at (0.5, 0.5).
struct GridPlacement {
    Point corner{};
    Point perColumn{1, 0};
    Point perRow{0, -1};

    Point toCrs(glm::dvec2 place) const { return corner + perColumn * place.x + perRow * place.y; }
    glm::dvec2 toGrid(Point point) const {
        return glm::dvec2(cross(point - corner, perRow), cross(perColumn, point - corner)) /
               cross(perColumn, perRow);
    }
    bool isUpright() const { return perColumn.y == 0 && perRow.x == 0 && perColumn.x > 0; }

    /// Of the window's samples, not of its cells.
    Extent extentOf(const Window& window) const {
        Extent extent;
        for (const double row : {window.row + 0.5, window.endRow() - 0.5})
            for (const double column : {window.column + 0.5, window.endColumn() - 0.5})
                extent.add(toCrs({column, row}));
        return extent;
    }

    /// The placement of a window of this grid that is read into so many columns and rows.
    GridPlacement part(const Window& window, glm::ivec2 size) const {
        return {toCrs({window.column, window.row}), perColumn * (double(window.columns) / size.x),
                perRow * (double(window.rows) / size.y)};
    }
};

} // namespace tilth
