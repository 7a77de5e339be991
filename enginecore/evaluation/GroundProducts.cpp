#include "evaluation/GroundProducts.h"

#include "project/TerrainQueries.h"
#include "terrain/Erosion.h"
#include "terrain/LayerStack.h"
#include "terrain/Spline.h"
#include "terrain/Water.h"

namespace tilth {
namespace {

using Recipe = const Derived<TerrainRecipe>&;

Result<Ground> buildGround(const Build<Ground>& build, Recipe recipe, const GridShape& shape) {
    TILTH_TRY(Heights heights, paintHeights(*recipe, shape, build.parts, build.job.part(0, 0.9)));
    return Ground(shape, std::move(heights), build.previous);
}

Result<HeightStatistics> buildStatistics(const Build<HeightStatistics>& build, Recipe recipe,
                                         const GridShape& shape) {
    TILTH_TRY(const Painter painter, recipe->painter(shape, build.parts, build.job.part(0, 0.5)));
    return measureHeights(painter, shape, build.job.part(0.5, 1));
}

Result<Drainage> buildFilledDrainage(const Build<Drainage>& build, const SharedGround& ground,
                                     const GridShape& grid) {
    return Drainage::of(resampled(ground->filled().read(ground->shape().whole()), ground->shape(), grid),
                        grid, build.job);
}

Result<Landforms> buildLandforms(const Build<Landforms>& build, const SharedGround& ground, double seaLevel) {
    return Landforms::of(ground->samples().read(ground->shape().whole()), ground->shape(), seaLevel,
                         build.job);
}

Result<Earthworks> buildEarthworks(const Build<Earthworks>& build, Recipe recipe, const GridShape& shape,
                                   std::optional<size_t> level) {
    Earthworks works;
    if (!level)
        return works;
    LayerStack stack(*recipe, build.parts);
    TILTH_TRY(const Heights before, stack.heights(*level, shape, build.job));
    TILTH_TRY(const Heights after, stack.heights(*level + 1, shape, build.job));
    for (int tile = 0; tile < after.tileCount(); ++tile)
        for (size_t at = 0; before.tile(tile) != after.tile(tile) && at < after.tile(tile)->values().size();
             ++at)
            if (const double change = after.tile(tile)->values()[at] - before.tile(tile)->values()[at];
                !std::isnan(change))
                (change < 0 ? works.cut : works.fill) +=
                    std::abs(change) * shape.cellWidth() * shape.cellDepth();
    const LayerRecipe& layer = recipe->layers[*level];
    works.course = layer.settings.as<SplineLayer>()->laid(
        {shape, layer, &stack, *level, [&](const Window& window) { return before.read(window); }, build.job});
    works.length = works.course.back().along;
    for (size_t at = 1; at < works.course.size(); ++at)
        works.steepest =
            std::max(works.steepest, 100 * std::abs(works.course[at].bed - works.course[at - 1].bed) /
                                         std::max(works.course[at].along - works.course[at - 1].along, 1e-6));
    return works;
}

Result<std::optional<Point>> buildLonLat(const Build<std::optional<Point>>&, const Georeference& place) {
    const Result<PointMap> toLonLat = mapFromScene(place, wgs84);
    return toLonLat ? (*toLonLat)({}) : std::nullopt;
}

Result<GroundLight> buildLight(const Build<GroundLight>& build, const SharedGround& ground,
                               std::array<double, 3> sun, std::optional<double> sea) {
    return GroundLight::of(*ground, {sun[0], sun[1], sun[2]}, sea, build.job);
}

} // namespace

Result<Derived<Ground>> groundOf(const Query& query) {
    return query.terrain ? query.derive({query.onGrid("ground")}, buildGround, query.terrain, query.shape)
                         : Derived<Ground>{};
}

double workForGround(const Query& query) {
    return LayerStack(*query.terrain, query.parts()).work(query.shape);
}

Result<Painter> heightPainterOf(const Query& query) {
    return query.terrain->painter(query.shape, query.parts(), query.job);
}

Result<Derived<HeightStatistics>> heightStatisticsOf(const Query& query) {
    return query.derive({query.onGrid("statistics")}, buildStatistics, query.terrain, query.shape);
}

// Masks and layers need these two as well, so they are kept among the layers' own parts.
Result<Derived<Drainage>> drainageOf(const Query& query) {
    LayerStack stack(*query.terrain, query.parts());
    TILTH_TRY(const auto drainage, stack.drainage(stack.top(), query.shape, query.job));
    return Derived<Drainage>{drainage, stack.digest(stack.top(), query.shape)};
}

Result<std::shared_ptr<const ErosionMaps>> erosionMapsOf(const Query& query) {
    LayerStack stack(*query.terrain, query.parts());
    return stack.erosion(stack.top(), query.shape, query.job);
}

Result<Derived<Drainage>> filledDrainageOf(const Query& query) {
    TILTH_TRY(const auto ground, groundOf(query.on(query.terrain->terrain.shape())));
    return query.derive({query.onGrid("filled drainage")}, buildFilledDrainage, ground, query.shape);
}

Result<Derived<Landforms>> landformsOf(const Query& query) {
    TILTH_TRY(const auto ground, groundOf(query.part(0, 0.5)));
    const auto* water = query.project.only<Water>();
    return query.part(0.5, 1).derive({query.onGrid("landforms")}, buildLandforms, ground,
                                     water ? water->level : -1e30);
}

Result<Derived<Earthworks>> earthworksOf(const Query& query, const Node& spline) {
    const bool shows = std::ranges::count(visibleLayers(query.project), spline.id, &Node::id) > 0;
    return query.derive({query.onGrid("earthworks").add(std::uint64_t(spline.id))}, buildEarthworks,
                        query.terrain, query.shape,
                        shows ? std::optional(levelOf(query, spline)) : std::nullopt);
}

size_t levelOf(const Query& query, const Node& node) {
    const Project& project = query.project;
    const Node* layer = node.as<Hardness>() || node.as<Rain>() ? project.find(node.parent) : &node;
    if (!findLayerKind(layer->kind()))
        return query.terrain->layers.size() + 1;
    // The places among their siblings, from the terrain down, sort layers as they are applied.
    const auto placesOf = [&](const Node* inner) {
        std::vector<decltype(inner->order)> places;
        for (; findLayerKind(inner->kind()); inner = project.find(inner->parent))
            places.insert(places.begin(), inner->order);
        return places;
    };
    const auto own = placesOf(layer);
    return std::ranges::count_if(visibleLayers(project), [&](const Node* other) {
        const auto places = placesOf(other);
        const auto [theirs, ours] = std::ranges::mismatch(places, own);
        return theirs != places.end() && ours != own.end() && *theirs < *ours;
    });
}

Result<Derived<std::optional<Point>>> lonLatOf(const Query& query) {
    return query.derive({Hash().add("place")}, buildLonLat, georeferenceOf(query.project));
}

Result<Sun> sunOf(const Query& query) {
    TILTH_TRY(const auto lonLat, lonLatOf(query));
    Sun sun = query.project.onlyOrUsual<Sun>();
    sun.latitude = *lonLat ? (*lonLat)->y : sun.latitude;
    if (!query.project.only<Sun>() && sun.latitude < 0)
        sun.month -= 6; // With no date chosen, it is late summer in either hemisphere.
    return sun;
}

Result<Derived<GroundLight>> groundLightOf(const Query& query) {
    TILTH_TRY(const auto ground, groundOf(query));
    TILTH_TRY(const Sun sun, sunOf(query));
    const glm::dvec3 towards = sun.direction();
    const auto* water = query.project.only<Water>();
    return query.derive({query.onGrid("light")}, buildLight, ground,
                        std::array{towards.x, towards.y, towards.z},
                        water ? std::optional(water->level) : std::nullopt);
}

} // namespace tilth
