#include "terrain/Sculpt.h"

#include "terrain/LayerStack.h"

namespace tilth {

const Kind& PaintedTile::kind() {
    using T = PaintedTile;
    static const Kind table = makeKind<T>(
        "tile", "Painted tile", "What brushes left in a square of 128 x 128 samples.",
        {
            parameter("data", &T::data,
                      {.label = "Data",
                       .help = "A file of little-endian float32 values, north row first.",
                       .internal = true}),
            parameter(
                "column", &T::column,
                {.label = "Column", .help = "Counted in tiles.", .limits = {-1e6, 1e6}, .internal = true}),
            parameter("row", &T::row,
                      {.label = "Row", .help = "Counted in tiles.", .limits = {-1e6, 1e6}, .internal = true}),
            parameter(
                "grid-west", &T::west,
                {.label = "West", .help = "Of the grid's first sample.", .unit = "m", .internal = true}),
            parameter(
                "grid-north", &T::north,
                {.label = "North", .help = "Of the grid's first sample.", .unit = "m", .internal = true}),
            parameter("cell", &T::cell,
                      {.label = "Cell size",
                       .help = "Of the grid.",
                       .unit = "m",
                       .limits = {1e-4, 1e5},
                       .internal = true}),
        });
    return table;
}

Painter tilesPainter(const std::vector<LayerRecipe>& parts, const GridShape& shape) {
    std::vector<PaintedTile> tiles;
    for (const LayerRecipe& part : parts)
        if (const auto* tile = part.settings.as<PaintedTile>(); tile && tile->data)
            tiles.push_back(*tile);
    // Each adds its own share of the bilinear sum, so that none needs its neighbours.
    return [tiles, shape](const Window& window, Grid<float>& heights) {
        constexpr int side = PaintedTile::side;
        for (const PaintedTile& tile : tiles) {
            const Window part = shape.windowOver(tile.reach()).within(window);
            const std::span<const float> values = floatsIn(*tile.data);
            const auto at = [&](int x, int y) {
                return x >= 0 && y >= 0 && x < side && y < side ? values[y * side + x] : 0.0f;
            };
            for (int y = part.row; y < part.endRow(); ++y)
                for (int x = part.column; x < part.endColumn(); ++x) {
                    const glm::dvec2 place = glm::round((tile.sampleAt(shape.pointAt(x, y)) -
                                                         glm::dvec2(tile.column, tile.row) * double(side)) *
                                                        65536.0) /
                                             65536.0;
                    const glm::ivec2 cell = glm::floor(place);
                    const glm::vec2 share = place - glm::dvec2(cell);
                    if (const float sum = glm::mix(
                            glm::mix(at(cell.x, cell.y), at(cell.x + 1, cell.y), share.x),
                            glm::mix(at(cell.x, cell.y + 1), at(cell.x + 1, cell.y + 1), share.x), share.y);
                        sum != 0)
                        heights(x - window.column, y - window.row) += sum;
                }
        }
    };
}

Grid<float> valuesOver(const std::vector<LayerRecipe>& parts, const PaintedTile& frame, glm::ivec2 tile) {
    constexpr int side = PaintedTile::side;
    const GridShape shape{side, side, (side - 1) * frame.cell, (side - 1) * frame.cell};
    const Point shift = shape.pointAt(0, 0) - frame.pointAt(tile * side);
    std::vector<LayerRecipe> shifted;
    for (const LayerRecipe& part : parts) {
        PaintedTile moved = *part.settings.as<PaintedTile>();
        moved.west += shift.x;
        moved.north += shift.y;
        shifted.emplace_back(moved);
    }
    Grid<float> values(side, side);
    tilesPainter(shifted, shape)(shape.whole(), values);
    return values;
}

const Kind& SculptLayer::kind() {
    static const Kind table = makeLayerKind<SculptLayer>(
        "sculpt", "Sculpting",
        "Holds brush strokes, as changes of height. They stay when the layers beneath change.", {});
    return table;
}

} // namespace tilth
