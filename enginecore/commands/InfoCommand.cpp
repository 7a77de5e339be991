#include "base/Text.h"
#include "commands/Command.h"
#include "commands/FarmReports.h"
#include "evaluation/GroundProducts.h"
#include "evaluation/SampleCaps.h"
#include "evaluation/SceneInstances.h"
#include "evaluation/WaterProducts.h"
#include "project/SceneGraph.h"
#include "project/SensorQueries.h"
#include "project/TerrainQueries.h"
#include "terrain/Spline.h"

namespace tilth {
namespace {

Result<> describeTerrain(const Invocation& call, Outcome& outcome) {
    if (!call.query.terrain) {
        outcome.summary += "Terrain  none\n";
        return {};
    }
    const GridShape& shape = call.query.shape;
    TILTH_TRY(const auto heights, heightStatisticsOf(call.query));
    const Range range = heights->range();
    outcome.json["terrain"] = {
        {"columns", shape.columns}, {"rows", shape.rows},     {"cell_m", call.query.terrain->terrain.cell},
        {"width_m", shape.width},   {"depth_m", shape.depth}, {"min_m", range.min},
        {"max_m", range.max},       {"voids", heights->voids}};
    outcome.summary += fmt::format(
        "Terrain  {} x {} samples, {:.7g} x {:.7g} m, heights {:.2f} to {:.2f} m, {}\n", shape.columns,
        shape.rows, shape.width, shape.depth, range.min, range.max, counted(heights->voids, "void"));
    for (const Node* spline : call.project.all(SplineLayer::kind())) {
        TILTH_TRY(const auto found, earthworksOf(call.query.silent(), *spline));
        const Earthworks& works = *found;
        outcome.json["splines"].push_back({{"name", spline->name},
                                           {"length_m", works.length},
                                           {"cut_m3", works.cut},
                                           {"fill_m3", works.fill}});
        outcome.summary += fmt::format("Spline   {}, {:.0f} m long, cuts {:.0f} m³ and fills {:.0f} m³\n",
                                       spline->name, works.length, works.cut, works.fill);
    }
    return {};
}

Result<> describeLandforms(const Invocation& call, Outcome& outcome) {
    TILTH_CHECK(call.query.needTerrain());
    const GridShape grid = call.query.shape.thinnedTo(Drainage::mostCells);
    if (grid != call.query.shape)
        call.warnings.push_back(
            fmt::format("landforms are measured on {} x {} samples", grid.columns, grid.rows));
    TILTH_TRY(const auto forms, landformsOf(call.query.on(grid)));
    const auto orNull = [](std::optional<double> number) { return number ? Json(*number) : Json(); };
    const auto [gentle, median, steep] = forms->slopePercentiles;
    outcome.json["landforms"] = {{"relief_m", forms->relief},
                                 {"slope_deg", {{"p10", gentle}, {"p50", median}, {"p90", steep}}},
                                 {"slope_class_deg", Landforms::slopeClass},
                                 {"slope_shares", forms->slopeShares},
                                 {"hypsometry", forms->hypsometry},
                                 {"hypsometric_integral", forms->hypsometricIntegral},
                                 {"ponded_share", forms->pondedShare},
                                 {"deepest_pond_m", forms->deepestPond},
                                 {"channel_area_m2", forms->channelArea},
                                 {"drainage_density_km_per_km2", forms->drainageDensity},
                                 {"hack_exponent", orNull(forms->hackExponent)},
                                 {"concavity", orNull(forms->concavity)},
                                 {"grid_bias", orNull(forms->gridBias)}};

    const auto percentages = [](std::span<const double> shares) {
        std::string text;
        for (const double share : shares)
            text += fmt::format(" {:.0f}", 100 * share);
        return text;
    };
    const auto orUnknown = [](std::optional<double> number) {
        return number ? fmt::format("{:.2f}", *number) : "unknown";
    };
    outcome.summary += fmt::format(
        "Slopes   {:.1f}° at the median, and 80% from {:.1f}° to {:.1f}°\n         % in each {}°:{}\n",
        median, gentle, steep, Landforms::slopeClass, percentages(forms->slopeShares));
    outcome.summary +=
        fmt::format("Relief   {:.1f} m, hypsometric integral {:.2f}\n         % above each tenth:{}\n",
                    forms->relief, forms->hypsometricIntegral, percentages(forms->hypsometry));
    outcome.summary += fmt::format("Basins   {:.2f}% of the land, up to {:.1f} m deep\n",
                                   100 * forms->pondedShare, forms->deepestPond);
    outcome.summary +=
        fmt::format("Channels {:.3g} km/km², from {:.3g} ha upslope\n         Hack's exponent {}, concavity "
                    "{}, grid bias {}\n",
                    forms->drainageDensity, forms->channelArea / 1e4, orUnknown(forms->hackExponent),
                    orUnknown(forms->concavity), orUnknown(forms->gridBias));
    return {};
}

Result<> describeLakes(const Invocation& call, Outcome& outcome) {
    if (!call.query.terrain || !hasInlandWater(call.project))
        return {};
    const Query thinned = call.query.on(call.query.shape.thinnedTo(Drainage::mostCells)).silent();
    TILTH_TRY(const auto water, waterOf(thinned));
    call.warnings += waterWarnings(call.project, *water);
    call.warnings += capOf("the water", thinned.shape, call.query.shape);
    for (size_t index = 0; const Node* lake : visibleInScene(call.project, Lake::kind()))
        if (const WaterSurface::Filling& filling = water->fillings[index++]; filling.area > 0) {
            outcome.json["lakes"].push_back({{"name", lake->name},
                                             {"level_m", filling.level},
                                             {"outlet_m", filling.outlet},
                                             {"area_m2", filling.area},
                                             {"volume_m3", filling.volume}});
            outcome.summary += fmt::format("Lake     {}, at {:.2f} m, {:.3g} ha and {:.0f} m³\n", lake->name,
                                           filling.level, filling.area / 1e4, filling.volume);
        }
    return {};
}

void describeField(const Project& project, Outcome& outcome) {
    const Result<Region> field = fieldOf(project);
    if (!field)
        return;
    const double hectares = hectaresOf(*field, georeferenceOf(project));
    outcome.json["field"] = {
        {"area_ha", hectares}, {"parts", field->parts.size()}, {"holes", field->holes()}};
    outcome.summary +=
        fmt::format("Field    {:.2f} ha, {}, {}\n", hectares, counted(std::ssize(field->parts), "part"),
                    counted(field->holes(), "hole"));
    reportFields(project, sensorPositions(project), project.onlyOrUsual<SensorPlan>().radius, outcome);
    reportZones(project, outcome);
    reportLayers(project, outcome);
}

Result<> describeEntities(const Invocation& call, Outcome& outcome) {
    TILTH_TRY(const auto instances, instancesOf(call.query));
    call.warnings += instances->warnings();
    std::int64_t total = 0;
    for (const Node* node : call.project.all(Entity::kind())) {
        const ResolvedEntity& resolved = *instances->entity(node->id);
        const glm::dvec3 position =
            glm::round(worldPlacementOf(call.project, node->id).position() * 1e9) / 1e9 + 0.0;
        const std::int64_t triangles =
            resolved.model && !resolved.model->isPlaceholder ? resolved.model->atRest->triangles() : 0;
        total += triangles;
        outcome.json["entities"].push_back({{"name", node->name},
                                            {"position", {position.x, position.y, position.z}},
                                            {"triangles", triangles},
                                            {"clips", resolved.clips().size()}});
    }
    outcome.summary +=
        fmt::format("Entities {}, with {}\n", withThousands(std::ssize(outcome.json["entities"])),
                    counted(total, "triangle"));
    return {};
}

Result<Outcome> runInfo(const Invocation& call) {
    const size_t sensors = call.project.all(Sensor::kind()).size();
    Outcome outcome{.json = {{"terrain", nullptr},
                             {"field", nullptr},
                             {"crs", nullptr},
                             {"sensors", sensors},
                             {"entities", Json::array()}}};
    TILTH_CHECK(describeTerrain(call, outcome));
    call.warnings += capsOn(call.query, CapsOf::BareGround);
    if (call.arguments.has("--landforms"))
        TILTH_CHECK(describeLandforms(call, outcome));
    TILTH_CHECK(describeLakes(call, outcome));
    describeField(call.project, outcome);
    if (const Georeference place = georeferenceOf(call.project); !place.crs.empty()) {
        outcome.json["crs"] = place.crs;
        outcome.json["origin"] = {place.easting, place.northing};
        outcome.summary += fmt::format("Place    {}, centred on {:.2f}, {:.2f}\n",
                                       Crs::parse(place.crs)->label(), place.easting, place.northing);
    }
    TILTH_CHECK(describeEntities(call, outcome));
    outcome.summary += fmt::format("Sensors  {}\n", sensors);
    return outcome;
}

} // namespace

Command infoCommand() {
    return {"info",
            "Describe a scene",
            "tilth info island.xml --json",
            SceneUse::Reads,
            {{"--landforms", "", "Measure its slopes, basins and channels, to compare with real land"}},
            runInfo};
}

} // namespace tilth
