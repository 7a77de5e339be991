#include "evaluation/MaskWeights.h"

#include "evaluation/GroundProducts.h"
#include "evaluation/WaterProducts.h"
#include "project/TerrainQueries.h"
#include "terrain/LayerStack.h"
#include "terrain/Mask.h"
#include "terrain/Spline.h"

namespace tilth {
namespace {

bool measuresToWater(const LayerRecipe& mask) {
    return mask.settings.as<Mask>()->type == Mask::Type::ToWater;
}

void weighByWater(const Mask& mask, const Grid<float>& distances, const Window& window,
                  Grid<float>& weights) {
    for (int y = 0; y < window.rows; ++y)
        for (int x = 0; x < window.columns; ++x)
            weights(x, y) *= mask.weightOf(distances(window.column + x, window.row + y));
}

Result<Grid<float>> buildMaskWeights(const Build<Grid<float>>& build, const Derived<TerrainRecipe>& terrain,
                                     const GridShape& grid, size_t level,
                                     const std::vector<LayerRecipe>& masks, const Weights& toWater) {
    LayerStack stack(*terrain, build.parts);
    const LayerRecipe holder(Tint{}, masks);
    TILTH_TRY(const Heights heights, masks.empty() ? Heights() : stack.heights(level, grid, build.job));
    TILTH_TRY(const Painter weigh,
              masksPainter({grid, holder, &stack, level,
                            [&](const Window& window) { return heights.read(window); }, build.job}));
    return paintWindow(
        [&](const Window& window, Grid<float>& part) {
            std::ranges::fill(part.values(), 1.0f);
            if (weigh)
                weigh(window, part = heights.read(window));
            for (const LayerRecipe& recipe : masks)
                if (toWater && measuresToWater(recipe))
                    weighByWater(*recipe.settings.as<Mask>(), *toWater, window, part);
        },
        grid.whole(), build.job);
}

/// Its edge is one cell wide.
Result<Grid<float>> buildSplineWeights(const Build<Grid<float>>&, const SplineLayer& spline,
                                       const GridShape& grid, double margin, double strength,
                                       const std::vector<Weights>& masks) {
    Grid<float> covered(grid.columns, grid.rows);
    const Course course = spline.course();
    forSamplesNear(lineOf(course), widestHalfOf(course) + margin + grid.cellWidth() / 2, grid, grid.whole(),
                   [&](int x, int y, size_t piece, double along, double distance) {
                       // Plants keep clear of a bridge, but it lays nothing on the ground.
                       if (course[piece + 1].endsBridge && margin == 0)
                           return;
                       const double half =
                           std::lerp(course[piece].half, course[piece + 1].half, along) + margin;
                       auto share = float(strength);
                       for (const Weights& weights : masks)
                           share *= (*weights)(x, y);
                       share = std::min(share, 1.0f);
                       covered(x, y) =
                           std::max(covered(x, y),
                                    float(std::min(0.5 + (half - distance) / grid.cellWidth(), 1.0)) * share);
                   });
    return covered;
}

} // namespace

GridShape maskGridOf(const Query& query) {
    return query.shape.thinnedTo(Drainage::mostCellsToShow);
}

Result<Weights> maskWeightsOf(const Query& query, const Node& node, const std::optional<GridShape>& finer) {
    const GridShape grid = finer.value_or(maskGridOf(query));
    const LayerRecipe recipe = recipeOf(query.project, node);
    const Node& holder = node.as<Mask>() ? *query.project.find(node.parent) : node;
    std::vector<LayerRecipe> masks = node.as<Mask>() ? std::vector{recipe} : recipe.parts;
    std::erase_if(masks, [](const LayerRecipe& part) { return !part.settings.as<Mask>(); });
    const size_t level = levelOf(query, holder);
    Weights toWater;
    if (level > query.terrain->layers.size() && std::ranges::any_of(masks, measuresToWater)) {
        TILTH_TRY(toWater, waterDistancesOf(query.on(grid)));
    }
    return query.derive({query.onGrid("masks").add(std::uint64_t(node.id)).add(finer.has_value())},
                        buildMaskWeights, query.terrain, grid, level, masks, toWater);
}

std::vector<const Node*> splinesOf(const Project& project) {
    std::vector<const Node*> splines = visibleLayers(project);
    std::erase_if(splines, [](const Node* layer) {
        return !layer->as<SplineLayer>() || layer->as<SplineLayer>()->isLandform();
    });
    return splines;
}

Result<Weights> splineWeightsOf(const Query& query, const Node& spline, double margin) {
    double strength = 1;
    std::vector<Weights> masks;
    for (const Node* layer = &spline; findLayerKind(layer->kind());
         layer = query.project.find(layer->parent)) {
        strength *= findLayerKind(layer->kind())->blending(layer->settings).strength;
        if (!recipeOf(query.project, *layer).parts.empty()) {
            TILTH_TRY(masks.emplace_back(), maskWeightsOf(query, *layer));
        }
    }
    return query.derive({query.onGrid("spline").add(std::uint64_t(spline.id)).add(margin > 0)},
                        buildSplineWeights, *spline.as<SplineLayer>(), maskGridOf(query), margin, strength,
                        masks);
}

} // namespace tilth
