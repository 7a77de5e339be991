#include "evaluation/ScatterInstances.h"

#include "base/Text.h"
#include "evaluation/GroundProducts.h"
#include "evaluation/MaskWeights.h"
#include "project/TerrainQueries.h"
#include "scene/Scatter.h"
#include "terrain/Spline.h"

namespace tilth {
namespace {

Result<ScatterInstances> buildScatter(const Build<ScatterInstances>& build, Id id, const std::string& name,
                                      const Scatter& scatter, const SharedModel& model,
                                      const SharedGround& ground, const GridShape& grid, const Weights& masks,
                                      const std::vector<Weights>& splines) {
    Grid<float> chances = *masks;
    for (const Weights& taken : splines)
        std::ranges::transform(chances.values(), taken->values(), chances.values().begin(),
                               [](float chance, float share) { return chance * (1 - share); });
    TILTH_TRY(const Scatter::Planting planting, scatter.over(*ground, chances, grid, build.job));
    std::vector<Object> objects;
    objects.reserve(planting.instances.size());
    for (const auto& [transform, tint] : planting.instances)
        objects.push_back({model, transform, tint});
    ScatterInstances made{id, std::make_shared<const Objects>(std::move(objects))};
    if (planting.thinning > 1)
        made.warnings.push_back(
            fmt::format("{} is spread out to {:.3g} times its spacing, to stay within {} places", name,
                        planting.thinning, withThousands(Scatter::mostPlaces)));
    return made;
}

} // namespace

Result<std::vector<Derived<ScatterInstances>>> scatterOf(const Query& query,
                                                         const SceneInstances& instances) {
    std::vector<Derived<ScatterInstances>> all;
    for (const Node* node : query.project.all(Scatter::kind())) {
        const auto& model = instances.entity(node->id)->model;
        if (!query.terrain || !model || isHidden(*node))
            continue;
        TILTH_TRY(const auto ground, groundOf(query));
        TILTH_TRY(const Weights masks, maskWeightsOf(query, *node));
        std::vector<Weights> splines;
        for (const Node* spline : splinesOf(query.project)) {
            TILTH_TRY(splines.emplace_back(),
                      splineWeightsOf(query, *spline, spline->as<SplineLayer>()->width / 3));
        }
        TILTH_TRY(all.emplace_back(), query.derive({query.onGrid("scatter").add(std::uint64_t(node->id))},
                                                   buildScatter, node->id, node->name, *node->as<Scatter>(),
                                                   model->atRest, ground, maskGridOf(query), masks, splines));
    }
    return all;
}

} // namespace tilth
