#include "evaluation/MaskWeights.h"

#include "evaluation/GroundProducts.h"
#include "project/TerrainQueries.h"
#include "terrain/LayerStack.h"
#include "terrain/Mask.h"
#include "terrain/Spline.h"

namespace tilth {
namespace {

Result<Grid<float>> buildMaskWeights(const Build<Grid<float>>& build, const Derived<TerrainRecipe>& terrain,
                                     const GridShape& grid, size_t level,
                                     const std::vector<LayerRecipe>& masks) {
    LayerStack stack(*terrain, build.parts);
    const LayerRecipe holder(Tint{}, masks);
    TILTH_TRY(const Heights heights, masks.empty() ? Heights() : stack.heights(level, grid, build.job));
    TILTH_TRY(const Painter weigh,
              masksPainter({grid, holder, &stack, level,
                            [&](const Window& window) { return heights.read(window); }, build.job}));
    if (!weigh)
        return Grid<float>(grid.columns, grid.rows, 1);
    return paintWindow(
        [&](const Window& window, Grid<float>& part) { weigh(window, part = heights.read(window)); },
        grid.whole(), build.job);
}

/// Its edge is one cell wide.
Result<Grid<float>> buildSplineWeights(const Build<Grid<float>>&, const SplineLayer& spline,
                                       const GridShape& grid, double margin, double strength,
                                       const std::vector<Weights>& masks) {
    Grid<float> covered(grid.columns, grid.rows);
    const double half = spline.width / 2 + margin;
    forSamplesNear(spline.line(), half + grid.cellWidth() / 2, grid, grid.whole(),
                   [&](int x, int y, size_t, double, double distance) {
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

Result<Weights> maskWeightsOf(const Query& query, const Node& node) {
    const LayerRecipe recipe = recipeOf(query.project, node);
    const bool isMask = node.as<Mask>();
    return query.derive({query.onGrid("masks").add(std::uint64_t(node.id))}, buildMaskWeights, query.terrain,
                        maskGridOf(query), levelOf(query, isMask ? *query.project.find(node.parent) : node),
                        isMask ? std::vector{recipe} : recipe.parts);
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
