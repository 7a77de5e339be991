#include "evaluation/WaterProducts.h"

#include "base/Text.h"
#include "project/TerrainQueries.h"
#include "terrain/Spline.h"
#include "terrain/Water.h"
#include "terrain/water/Streams.h"

namespace tilth {
namespace {

Result<WaterSurface> buildWater(const Build<WaterSurface>& build, const Derived<TerrainRecipe>& terrain,
                                const GridShape& shape, const std::vector<Lake>& lakes, float seaLevel) {
    LayerStack stack(*terrain, build.parts);
    return WaterSurface::of(stack, shape, lakes, seaLevel, build.job);
}

Result<Grid<float>> buildWaterDistances(const Build<Grid<float>>&, const Derived<WaterSurface>& water) {
    return water->distances();
}

Result<InlandWater> buildInlandWater(const Build<InlandWater>&, const Derived<WaterSurface>& water) {
    return InlandWater::of(*water);
}

} // namespace

bool hasInlandWater(const Project& project) {
    return !visibleInScene(project, Lake::kind()).empty() ||
           !visibleInScene(project, Rivers::kind()).empty() ||
           std::ranges::any_of(visibleLayers(project), [](const Node* layer) {
               return layer->as<SplineLayer>() && layer->as<SplineLayer>()->carriesWater();
           });
}

Result<Derived<WaterSurface>> waterOf(const Query& query) {
    std::vector<Lake> lakes;
    for (const Node* lake : visibleInScene(query.project, Lake::kind()))
        lakes.push_back(*lake->as<Lake>());
    const auto* sea = query.project.only<Water>();
    return query.derive({query.onGrid("water")}, buildWater, query.terrain, query.shape, lakes,
                        sea ? float(sea->level) : -INFINITY);
}

Warnings waterWarnings(const Project& project, const WaterSurface& water) {
    Warnings warnings;
    for (size_t index = 0; const Node* node : visibleInScene(project, Lake::kind())) {
        const WaterSurface::Filling& filling = water.fillings[index++];
        const Lake& lake = *node->as<Lake>();
        const std::optional<double> level = parseNumber(lake.level);
        if (filling.area == 0)
            warnings.push_back(fmt::format(
                "{} is dry, since no basin{} lies at or downhill of {:g}, {:g}; move it, or dig one",
                node->name, level ? " under its level" : "", lake.east, lake.north));
        else if (level && float(*level) > filling.outlet)
            warnings.push_back(
                fmt::format("{} stands at {:.2f} m and not {:g} m, since it spills there; raise its outlet",
                            node->name, filling.outlet, *level));
    }
    for (const Node* rivers : visibleInScene(project, Rivers::kind()))
        if (std::ranges::all_of(water.flows.values(),
                                [](glm::i8vec2 flow) { return flow == glm::i8vec2(0); }))
            warnings.push_back(fmt::format("no stream drains {:g} ha; lower {}.min-area",
                                           rivers->as<Rivers>()->minArea, rivers->name));
    return warnings;
}

Result<Derived<Grid<float>>> waterDistancesOf(const Query& query) {
    TILTH_TRY(const auto water, waterOf(query));
    return query.derive({query.onGrid("water distances")}, buildWaterDistances, water);
}

Result<Derived<InlandWater>> inlandWaterOf(const Query& query) {
    TILTH_TRY(const auto water, waterOf(query));
    return query.derive({query.onGrid("inland water")}, buildInlandWater, water);
}

} // namespace tilth
