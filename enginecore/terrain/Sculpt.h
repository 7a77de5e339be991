#pragma once

#include "terrain/Layer.h"

namespace tilth {

/// A square of what a brush left. It lies on the terrain's grid as that was at the stroke, so a
/// resize loses nothing. The tiles of a layer or a mask add up.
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
    bool sharesGridWith(const PaintedTile& other) const {
        return west == other.west && north == other.north && cell == other.cell;
    }
    /// Where it has an effect.
    Extent reach() const {
        return {pointAt({column * side - 1, (row + 1) * side}),
                pointAt({(column + 1) * side, row * side - 1})};
    }
};

/// Adds the values of the tiles among `parts`.
Painter tilesPainter(const std::vector<LayerRecipe>& parts, const GridShape& shape);

/// Their sum at the samples of one tile of `frame`'s grid.
Grid<float> valuesOver(const std::vector<LayerRecipe>& parts, const PaintedTile& frame, glm::ivec2 tile);

struct SculptLayer {
    Blending blending;
    static constexpr LayerKind::Traits traits{};
    static const Kind& kind();
    Painter painter(const LayerInput& input) const { return tilesPainter(input.recipe.parts, input.shape); }
};

} // namespace tilth
