#pragma once

#include "terrain/Layer.h"

namespace tilth {

/// A square of what a brush left. The tiles of one layer or mask lie on one grid, which is the terrain's as
/// it was at the first stroke.
struct PaintedTile {
    static constexpr int side = 128;
    SharedBlob data;
    int column = 0; ///< Counted in tiles.
    int row = 0;
    double west = 0; ///< Of the grid's first sample.
    double north = 0;
    double cell = 1;

    static const Kind& kind();
    Result<> check() const { return checkFloatGrid(data, side, side).at("data"); }
    Point pointAt(glm::ivec2 sample) const { return {west + sample.x * cell, north - sample.y * cell}; }
    glm::dvec2 sampleAt(Point point) const { return Point(point.x - west, north - point.y) / cell; }
    /// Where it has an effect.
    Extent reach() const {
        return {pointAt({column * side - 1, (row + 1) * side}),
                pointAt({(column + 1) * side, row * side - 1})};
    }
};

/// Adds the values of the tiles among `parts`.
Painter tilesPainter(const std::vector<LayerRecipe>& parts, const GridShape& shape);

struct SculptLayer {
    Blending blending;
    static constexpr LayerKind::Traits traits{};
    static const Kind& kind();
    Painter painter(const LayerInput& input) const { return tilesPainter(input.recipe.parts, input.shape); }
};

} // namespace tilth
