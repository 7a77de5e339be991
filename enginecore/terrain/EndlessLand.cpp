#include "terrain/EndlessLand.h"

#include "terrain/NoiseLayers.h"
#include "terrain/PerlinLayer.h"
#include "terrain/WhiteNoise.h"

namespace tilth {

const Kind& Endless::kind() {
    static const Kind table = makeKind<Endless>(
        "endless-land", "Endless land",
        "Carries the noise layers on past the terrain's edge, to walk and fly over.",
        {parameter(
             "reach", &Endless::reach,
             {.label = "Reach",
              .help = "How far round the camera it is made, up to eight times the terrain's shorter side.",
              .unit = "m",
              .limits = {1, 1e7},
              .slider = {100, 50'000},
              .logarithmic = true}),
         parameter("blend", &Endless::blend,
                   {.label = "Blend",
                    .help = "Over what share of the terrain's width its edge gives way to the plain noise.",
                    .limits = {0.01, 1}})});
    return table;
}

EndlessLand::EndlessLand(const Endless& settings, const TerrainRecipe& recipe, SharedGround home)
    : settings_(settings), terrain_(recipe.terrain), home_(std::move(home)) {
    const std::array noises{&PerlinLayer::kind(),   &RidgedLayer::kind(), &BillowLayer::kind(),
                            &CellularLayer::kind(), &DuneLayer::kind(),   &WhiteNoiseLayer::kind()};
    for (const LayerRecipe& layer : recipe.layers)
        if (std::ranges::count(noises, &layer.settings.kind()) > 0)
            layers_.emplace_back(layer.settings);
}

Grid<float> EndlessLand::noise(const GridShape& shape, const Window& window) const {
    Grid<float> values(window.columns, window.rows);
    for (const LayerRecipe& layer : layers_)
        (*layerPainter({shape, layer}))(window, values);
    terrain_.limiter()(window, values);
    return values;
}

Grid<float> EndlessLand::heights(const GridShape& shape, const Window& window) const {
    const auto onTerrain = [&](int column, int row) {
        return glm::clamp({column, row}, glm::ivec2(0), glm::ivec2(shape.columns, shape.rows) - 1);
    };
    const glm::ivec2 first = onTerrain(window.column, window.row);
    const glm::ivec2 size = onTerrain(window.endColumn() - 1, window.endRow() - 1) - first + 1;
    const Grid<float> atEdge = noise(shape, {first.x, first.y, size.x, size.y});
    Grid<float> values = noise(shape, window);
    for (int y = 0; y < window.rows; ++y)
        for (int x = 0; x < window.columns; ++x) {
            const glm::ivec2 edge = onTerrain(window.column + x, window.row + y);
            const Point place = shape.pointAt(edge.x, edge.y);
            const double away = glm::distance(place, shape.pointAt(window.column + x, window.row + y)) /
                                (settings_.blend * shape.width);
            if (away < 1)
                values(x, y) +=
                    float((home_->heightNear(place) - atEdge(edge.x - first.x, edge.y - first.y)) *
                          (1 - glm::smoothstep(0.0, 1.0, away)));
        }
    return values;
}

double EndlessLand::heightAt(Point place) const {
    const glm::dvec2 sample = glm::clamp(home_->shape().sampleAt(place), -1e9, 1e9);
    const glm::ivec2 cell = glm::floor(sample);
    const Grid<float> corners = heights(home_->shape(), {cell.x, cell.y, 2, 2});
    const glm::dvec2 part = sample - glm::dvec2(cell);
    return glm::mix(std::lerp(corners(0, 0), corners(1, 0), part.x),
                    std::lerp(corners(0, 1), corners(1, 1), part.x), part.y);
}

} // namespace tilth
