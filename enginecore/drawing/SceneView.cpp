#include "drawing/SceneView.h"

#include "drawing/FarmDrawing.h"
#include "drawing/FieldMaps.h"
#include "drawing/GroundLines.h"
#include "drawing/LandTiles.h"
#include "drawing/MomentDrawing.h"
#include "drawing/SkylineMap.h"
#include "evaluation/GroundColours.h"
#include "evaluation/MaskWeights.h"
#include "evaluation/Roads.h"
#include "evaluation/RoomProducts.h"
#include "evaluation/SoilSeason.h"
#include "evaluation/WaterProducts.h"
#include "project/SensorQueries.h"
#include "project/TerrainQueries.h"
#include "sensors/Field.h"
#include "sensors/MapLayer.h"
#include "terrain/Mask.h"
#include "terrain/Spline.h"

#include <ranges>

namespace tilth {
namespace {

void paintOn(DrawList& list, const Derived<Overlay>& overlay) {
    list.paint = {overlay, &overlay->picture};
    list.legends.clear();
    if (!overlay->legend.colours.empty())
        list.legends = {overlay->legend};
}

Result<Overlay> paintMask(const Build<Overlay>&, const Weights& weights, const GridShape& grid) {
    return Overlay{drapedOver(grid, weights->map([](float share) {
        return Colour::fromHex(0xff3fb4, std::uint8_t(150 * share));
    }))};
}

Result<> addWater(SceneView& view, const Query& query) {
    DrawList& list = view.drawList;
    if (hasInlandWater(query.project)) {
        const Query thinned = query.on(query.shape.thinnedTo(2048));
        TILTH_TRY(list.inlandWater, inlandWaterOf(thinned));
        if (view.detail == Detail::Full) {
            TILTH_TRY(const auto water, waterOf(thinned));
            view.warnings += waterWarnings(query.project, *water);
        }
    }
    if (list.inlandWater || list.water) {
        TILTH_TRY(list.skyline, skylineOf(query, list));
        view.lacksReflections = !list.skyline;
    }
    return {};
}

Result<> addSurface(SceneView& view, const Query& query, const SceneView* lender) {
    DrawList& list = view.drawList;
    list.ramp = rampOf(query.project).over(list.ground->range());
    if (lender) {
        list.daylight.onGround = lender->drawList.daylight.onGround;
        list.cover = lender->drawList.cover;
        list.stands = lender->drawList.stands;
        list.inlandWater = lender->drawList.inlandWater;
    } else {
        TILTH_TRY(list.daylight.onGround, groundLightOf(query));
        TILTH_TRY(list.cover, groundColoursOf(query, &view.warnings));
        TILTH_TRY(const auto scatters, scatterOf(query, *view.instances, view.warnings));
        std::ranges::transform(scatters, std::back_inserter(list.stands), &ScatterInstances::stand);
        view.lacksPlants =
            query.isHasty && scatters.empty() && !visibleInScene(query.project, Scatter::kind()).empty();
        TILTH_CHECK(addWater(view, query));
        TILTH_TRY(const Warnings steep, view.detail == Detail::Full ? roadWarnings(query) : Warnings());
        view.warnings += steep;
    }
    drawFarm(list, query.project);
    return {};
}

Result<LandTiles> buildLandTiles(const Build<LandTiles>&, const Endless& endless,
                                 const Derived<TerrainRecipe>& recipe, const SharedGround& ground,
                                 const std::vector<Band>& bands, const Bands& look) {
    return LandTiles({endless, *recipe, ground}, ColourRamp(bands, look).over(ground->range()));
}

Result<> addScenery(SceneView& view, const Query& query) {
    const Project& project = query.project;
    TILTH_TRY(view.drawList.interior, interiorOf(query, *view.instances));
    if (view.drawList.interior)
        view.warnings += view.drawList.interior->warnings;
    if (const auto* endless = project.only<Endless>(); endless && query.terrain) {
        TILTH_TRY(const auto ground, groundOf(query));
        TILTH_TRY(view.endless,
                  query.derive({query.onGrid("endless land")}, buildLandTiles, *endless, query.terrain,
                               ground, project.every<Band>(), project.onlyOrUsual<Bands>()));
    }
    view.drawList.allowsShaders = view.display.allowsShaders;
    const auto hasShader = [](const Node* node) { return !node->as<MaterialOverride>()->shader.empty(); };
    if (!view.display.allowsShaders && std::ranges::any_of(project.all(MaterialOverride::kind()), hasShader))
        view.warnings.emplace_back("the scene's own shaders are off; if you trust them, choose View > Allow "
                                   "shaders, or give --allow-shaders");
    return {};
}

Result<> addSensors(SceneView& view, const Query& query) {
    SensorDisplay display = view.display.sensors;
    DrawList& list = view.drawList;
    TILTH_TRY(const auto overlay,
              display.map ? display.map->overlay(query, display.day) : Derived<Overlay>{});
    if (overlay)
        paintOn(list, overlay);
    display.discs = display.discs && list.legends.empty(); // They would hide a map of values.
    display.cells =
        display.cells && !(display.map && display.map->isOfReadings); // A probe does not stand for its cell.
    TILTH_CHECK(drawSensors(list, query, display, view.warnings));
    TILTH_TRY(view.network, networkOf(query));
    drawNetwork(list, query.project, *view.network, display.links, view.warnings);
    // Not the count of unknown links, which changes with each step of a drag. The table shows those.
    view.warnings += view.network->objections;
    if (query.project.only<Sensor>())
        warnOfFlatGround(query.project, view.warnings);
    if (query.project.only<Weather>() || (display.map && display.map->isOfSeason)) {
        TILTH_TRY(view.season, seasonOf(query));
        view.detail = view.season ? view.detail : Detail::Coarse;
    }
    return {};
}

Result<> addFocus(SceneView& view, const Query& query) {
    const Node* focus = query.project.find(view.display.focus);
    if (focus && !keysWithSpread(*focus).empty()) {
        TILTH_TRY(view.spread, valueSpreadOf(query, *focus));
        view.detail = view.spread ? view.detail : Detail::Coarse;
    }
    if (focus && focus->as<Mask>()) {
        TILTH_TRY(const Weights weights, maskWeightsOf(query, *focus));
        TILTH_TRY(const auto overlay,
                  query.derive({query.onGrid("mask overlay")}, paintMask, weights, maskGridOf(query)));
        paintOn(view.drawList, overlay);
    } else if (focus && focus->as<MapLayer>()) {
        TILTH_TRY(const auto overlay, layerOverlay(query, *focus));
        if (overlay)
            paintOn(view.drawList, overlay);
    } else if (focus && focus->as<SplineLayer>()) {
        TILTH_TRY(view.earthworks, earthworksOf(query, *focus));
    }
    return {};
}

/// The ground's own map, and the legends of all that is left in sight.
Result<> addMap(SceneView& view, const Query& query, const Job& job) {
    DrawList& list = view.drawList;
    const MapKind* map = view.display.map;
    if (map && map->overlay) {
        if (!list.legends.empty())
            view.warnings.push_back(
                fmt::format("the map of {} takes the place of that of {}; show one at a time", map->name,
                            view.display.sensors.map->name));
        // A study that is gone, or whose source is off the land, must not take the whole picture with it.
        const OverlayResult overlay = map->overlay(query.during(job), 0);
        if (!overlay && (overlay.error().cancelled || !view.display.isLenient))
            return overlay.error();
        if (!overlay)
            view.warnings.push_back(overlay.error().message);
        else if (*overlay)
            paintOn(list, *overlay);
        else
            view.detail = Detail::Coarse;
    } else if (map) {
        list.overlays.shading = map->shading;
        list.legends.push_back(Legend::of(map->shading));
    }
    if (list.legends.empty() && view.network && !view.network->gateways.empty() && view.display.sensors.links)
        list.legends = {marginLegend()};
    return {};
}

} // namespace

Result<> Display::show(std::string_view name) {
    const std::map<std::string_view, bool*> lines{{"contours", &overlays.contours},
                                                  {"grid", &overlays.grid},
                                                  {"wireframe", &overlays.wireframe},
                                                  {"index", &overlays.index}};
    const MapKind* wanted = findMap(name);
    if (lines.contains(name))
        *lines.at(name) = true;
    else if (!wanted || !wanted->isShown())
        return fail("'{}' is not one of {}, {}", name, mapNames(&MapKind::isShown),
                    fmt::join(lines | std::views::keys, ", "));
    else if (!wanted->isOfField && map)
        return fail("choose only one of {} and {}", map->name, name);
    else
        (wanted->isOfField ? sensors.map : map) = wanted;
    return {};
}

bool showsMoreInFocus(const Node& node) {
    return node.as<Mask>() || node.as<SplineLayer>() || node.as<MapLayer>() || !keysWithSpread(node).empty();
}

Result<SceneView> viewOf(const Query& query, const Display& display, const SceneView* lender) {
    const bool isCoarse = lender || (query.terrain && query.shape != query.terrain->terrain.shape());
    SceneView view{query.project, isCoarse ? Detail::Coarse : Detail::Full, display};
    DrawList& list = view.drawList;
    TILTH_TRY(const Sun sun, sunOf(query));
    list.daylight = {sun.direction(), sun.haze, sun.lightsMap};
    list.overlays = display.overlays;
    if (const auto* water = query.project.only<Water>())
        list.water = *water;
    TILTH_TRY(list.ground, groundOf(query.part(0, 0.85)));
    TILTH_TRY(view.instances, instancesOf(query, display.steered));
    view.warnings = view.instances->warnings();
    if (const Query rest = query.silent(); list.ground) {
        TILTH_CHECK(addSurface(view, rest, lender));
        TILTH_TRY(view.covered, coverageOf(rest));
        if (display.showSensors)
            TILTH_CHECK(addSensors(view, rest));
        TILTH_CHECK(addFocus(view, rest));
        TILTH_CHECK(addMap(view, rest, query.job.part(0.85, 1)));
    }

    view.instances->addFixed(list, display.showAids);
    TILTH_CHECK(addScenery(view, query.silent()));
    if (display.showAids && !list.ground)
        addFloorGrid(list);
    if (display.showAids)
        drawGuides(query.project, list);
    if (display.overlays.index)
        list.drawIndex();
    return view;
}

DrawList SceneView::at(const Moment& moment, std::optional<glm::dvec3> eye) const {
    DrawList list = drawList;
    if (instances)
        drawMoment(*instances, moment, list);
    if (endless && eye)
        list.add(endless->around(*eye));
    return list;
}

} // namespace tilth
