#pragma once

#include "terrain/GridShape.h"

namespace tilth {

/// An elevation model with gullies between its samples. The mean over each of its cells is still its height
/// there.
class AddedDetail {
public:
    /// `heights` has no voids.
    AddedDetail(const Grid<float>& heights, const GridShape& source, double depth);

    /// Whether a grid is fine enough for any.
    static bool shows(const GridShape& source, const GridShape& shape) {
        return source.cellWidth() > 3.5 * std::max(shape.cellWidth(), shape.cellDepth());
    }
    /// On a grid with the same centre. Beyond the model they are those of its edge.
    Grid<float> heights(const GridShape& shape, const Window& window) const;

private:
    GridShape source_;
    Grid<float> means_;
    Grid<float> knots_; // Of the B-spline that has those means.
    double depth_;
};

} // namespace tilth
