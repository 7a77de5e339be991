#include "drawing/Maps.h"

#include "drawing/FarmDrawing.h"
#include "drawing/FieldMaps.h"
#include "drawing/HazardMaps.h"
#include "evaluation/GroundColours.h"
#include "evaluation/GroundProducts.h"
#include "evaluation/MaskWeights.h"
#include "evaluation/RadioNetwork.h"
#include "evaluation/WaterProducts.h"

namespace tilth {
namespace {

using DrainageMap = Grid<float> Drainage::*;

template <DrainageMap Member>
Result<MapValues> drainageValues(const Query& query) {
    const GridShape grid = query.shape.thinnedTo(Drainage::mostCells);
    TILTH_TRY(const auto water, drainageOf(query.on(grid)));
    return MapValues{{water, &((*water).*Member)}, grid};
}

template <Grid<float> ErosionMaps::* Member>
Result<MapValues> erosionValues(const Query& query) {
    TILTH_TRY(const auto maps, erosionMapsOf(query.on(query.shape.thinnedTo(Drainage::mostCells))));
    if (!maps)
        return fail("wear and deposit come from an erosion layer, and the scene has none");
    return MapValues{{maps, &((*maps).*Member)}, maps->shape};
}

Result<MapValues> waterValues(const Query& query) {
    if (!query.project.only<Water>() && !hasInlandWater(query.project))
        return fail("the scene has no water");
    TILTH_TRY(const auto water, waterOf(query));
    return MapValues{{water, &water->levels}, query.shape};
}

Result<MapValues> marginValues(const Query& query) {
    const GridShape grid = query.shape.thinnedTo(512);
    TILTH_TRY(const auto margins, marginsOf(query, grid));
    return MapValues{margins, grid};
}

Result<MapValues> sightValues(const Query& query) {
    TILTH_TRY(const auto sight, sightOf(query));
    return MapValues{sight, query.shape};
}

template <DrainageMap Member>
Result<Overlay> paintDrainage(const Build<Overlay>&, const Derived<Drainage>& water, const GridShape& grid) {
    constexpr bool isFlow = Member == &Drainage::area;
    constexpr bool isWetness = Member == &Drainage::wetness;
    const std::vector<Colour> dryToWet = rampFrom({0xffffd9, 0xc7e9b4, 0x41b6c4, 0x225ea8, 0x081d58});
    const Legend legend = isFlow      ? Legend{"Area upslope", dryToWet, {"1 m²", "0.1 ha", "100 ha"}}
                          : isWetness ? Legend{"Wetness index", dryToWet, {"2", "6", "10", "14+"}}
                                      : Legend{"Water", rampFrom({0x0a3fd0, 0x56b4e9}), {"streams", "lakes"}};
    Image image(grid.columns, grid.rows, Colour{0, 114, 178, 0});
    for (size_t at = 0; at < image.values().size(); ++at) {
        const float value = ((*water).*Member).values()[at];
        const bool isLake = water->lakes.values()[at] > 0.05f;
        if (std::isnan(value) || (Member == &Drainage::streams && value <= 0 && !isLake))
            continue;
        image.values()[at] = legend.colourAt(isFlow      ? std::log10(value) / 6
                                             : isWetness ? (value - 2) / 12
                                                         : double(isLake));
        image.values()[at].alpha = 215;
    }
    return Overlay{drapedOver(grid, std::move(image)), legend};
}

template <DrainageMap Member>
OverlayResult drainageOverlay(const Query& query, int) {
    TILTH_TRY(const auto water, drainageOf(query.on(maskGridOf(query))));
    return query.derive({query.onGrid("drainage overlay")}, paintDrainage<Member>, water, maskGridOf(query));
}

template <auto Which>
MapKind ofField(std::string_view name, std::string_view label, decltype(MapKind::values) values = nullptr) {
    return {name,
            label,
            "",
            true,
            values ? MapKind::Raster::Numbers : MapKind::Raster::None,
            values,
            {},
            [](const Query& query, int day) { return overlayOf(query, Which, day); },
            std::is_same_v<decltype(Which), SeasonMap>,
            std::is_same_v<decltype(Which), MeasuredMap>};
}

} // namespace

const std::vector<MapKind>& mapKinds() {
    using enum MapKind::Raster;
    using Shading = Overlays::Shading;
    static const std::vector<MapKind> usual{
        {"height", "Heights", "metre", false, Elevations},
        {"colour", "Colour map", "", false, Colours},
        {"normal", "Normal map", "", false, Normals},
        {"slope", "Slope", "degree", false, Slopes, nullptr, Shading::Slope},
        {.name = "aspect", .label = "Aspect", .shading = Shading::Aspect},
        {.name = "hillshade", .label = "Hillshade", .shading = Shading::Hillshade},
        {"splat", "Splat maps, one per colour band", "", false, Splats},
        {"weights", "Weights, one per ground material", "", false, MapKind::Raster::Materials},
        {"flow",
         "Flow: area upslope",
         "square metre",
         false,
         Numbers,
         drainageValues<&Drainage::area>,
         {},
         drainageOverlay<&Drainage::area>},
        {"wetness",
         "Wetness index",
         "",
         false,
         Numbers,
         drainageValues<&Drainage::wetness>,
         {},
         drainageOverlay<&Drainage::wetness>},
        {"streams",
         "Streams",
         "square metre",
         false,
         Numbers,
         drainageValues<&Drainage::streams>,
         {},
         drainageOverlay<&Drainage::streams>},
        {"lakes", "Depth of lakes", "metre", false, Numbers, drainageValues<&Drainage::lakes>},
        {"filled", "Heights with lakes filled", "metre", false, Numbers, drainageValues<&Drainage::filled>},
        {"water", "Height of the water's surface", "metre", false, Numbers, waterValues},
        {"wear", "Erosion: wear", "metre", false, Numbers, erosionValues<&ErosionMaps::wear>},
        {"deposit", "Erosion: deposit", "metre", false, Numbers, erosionValues<&ErosionMaps::deposit>},
        ofField<CoverageMap::Uncovered>("uncovered", "Shade uncovered ground"),
        ofField<CoverageMap::Euclidean>("nearest", "Shade by nearest sensor, Euclidean"),
        ofField<CoverageMap::Manhattan>("nearest-manhattan", "Shade by nearest sensor, Manhattan"),
        {.name = "zones", .label = "Zones", .isOfField = true, .overlay = zoneOverlay},
        ofField<RadioMap::Margin>("margin", "Radio margin", marginValues),
        ofField<RadioMap::Seen>("viewshed", "What the gateways see", sightValues),
        ofField<SeasonMap::Moisture>("moisture", "Simulated moisture"),
        ofField<SeasonMap::Temperature>("temperature", "Simulated temperature"),
        ofField<SeasonMap::Rebuilt>("rebuilt", "Moisture rebuilt from the sensors"),
        ofField<SeasonMap::Mistake>("error", "Error of the rebuilt moisture"),
        ofField<MeasuredMap::Moisture>("measured", "Measured moisture"),
        ofField<MeasuredMap::Doubt>("uncertainty", "Uncertainty of the measured moisture"),
    };
    static const std::vector<MapKind> all = [] {
        std::vector<MapKind> joined = usual;
        std::ranges::copy(hazardMaps(), std::back_inserter(joined));
        return joined;
    }();
    return all;
}

const MapKind* findMap(std::string_view name) {
    const auto found = std::ranges::find(mapKinds(), name, &MapKind::name);
    return found == mapKinds().end() ? nullptr : &*found;
}

std::string mapNames(bool (MapKind::*passes)() const) {
    std::string names;
    for (const MapKind& map : mapKinds())
        if ((map.*passes)())
            names.append(names.empty() ? "" : ", ").append(map.name);
    return names;
}

} // namespace tilth
