#include "drawing/FarmDrawing.h"

#include "drawing/GroundLines.h"
#include "geo/Rasterise.h"
#include "project/SensorQueries.h"
#include "sensors/Field.h"
#include "sensors/MapLayer.h"

namespace tilth {

namespace {

/// Steps of one colour each, with a label on the middle of each step if there are few.
Legend legendOfClasses(std::string title, const std::vector<std::string>& names) {
    constexpr size_t mostLabelled = 5;
    Legend legend{std::move(title), {}, {""}};
    for (int number = 1; number <= std::ssize(names); ++number) {
        legend.colours.insert(legend.colours.end(), 24, colourOfZone(number));
        legend.labels.insert(legend.labels.end(),
                             {names.size() <= mostLabelled ? names[number - 1] : "", ""});
    }
    return legend;
}

Result<Overlay> paintZones(const Build<Overlay>&, const std::vector<Zone>& zones) {
    Extent extent;
    std::vector<std::string> names;
    for (const Zone& zone : zones) {
        extent.add(zone.outline->extent().min);
        extent.add(zone.outline->extent().max);
        while (std::ssize(names) < zone.number)
            names.push_back(std::to_string(names.size() + 1));
    }
    const glm::ivec2 size = glm::ceil(extent.size() * 1536.0 / std::max(extent.size().x, extent.size().y));
    Image image(size.x, size.y, Colour::fromHex(0xffffff, 0));
    for (const Zone& zone : zones) {
        Colour colour = colourOfZone(zone.number);
        colour.alpha = 170;
        forEachSpan({extent, size.x, size.y}, *zone.outline, [&](int row, int first, int end) {
            std::fill_n(&image(first, row), end - first, colour);
        });
    }
    return Overlay{{std::move(image), extent}, legendOfClasses("Zones", names)};
}

Result<Overlay> paintLayer(const Build<Overlay>&, const MapLayer& layer, const std::string& name) {
    const WeightMap& map = layer.values;
    const GridShape shape{map.columns, map.rows, map.width, map.depth};
    const Range range = layer.usualRange();
    Legend legend{layer.unit.empty() ? name : fmt::format("{}, {}", name, layer.unit),
                  rampFrom({0x440154, 0x3b528b, 0x21918c, 0x5ec962, 0xfde725})};
    for (const double share : {0.0, 0.5, 1.0})
        legend.labels.push_back(
            fmt::format("{:.{}g}", range.min + share * range.span(), range.max < 100 ? 3 : 5));
    Image image(shape.columns, shape.rows, Colour::fromHex(0x21918c, 0));
    for (size_t at = 0; const float value : floatsIn(*map.data))
        if (Colour& colour = image.values()[at++]; !std::isnan(value)) {
            colour = layer.classes.empty()
                         ? legend.colourAt((value - range.min) / std::max(range.span(), 1e-30))
                         : colourOfZone(int(std::clamp(value, 0.0f, 99.0f)) + 1);
            colour.alpha = 220;
        }
    const Extent cells = shape.extent().grown(shape.cellWidth() / 2);
    const Point middle(map.east, map.north);
    return Overlay{{std::move(image), {cells.min + middle, cells.max + middle}},
                   layer.classes.empty() ? legend : legendOfClasses(name, layer.classNames())};
}

} // namespace

Colour colourOfZone(int number) {
    // Paul Tol's muted colours, which stay apart under the common kinds of colour blindness.
    constexpr std::array<std::uint32_t, 9> colours{0xddcc77, 0x44aa99, 0x332288, 0xcc6677, 0x88ccee,
                                                   0x117733, 0xaa4499, 0x999933, 0x882255};
    return Colour::fromHex(colours[(number - 1) % colours.size()]);
}

void drawFarm(DrawList& list, const Project& project) {
    for (const Zone& zone : project.every<Zone>())
        GroundLines(list).add(*zone.outline, {Colour::fromHex(0xffffff, 130), 1});
    for (const Field& field : project.every<Field>())
        GroundLines(list).add(*field.outline, {markColour, 2.4f});
    for (const Region& zone : exclusionsOf(project))
        GroundLines(list).add(zone, {Colour::fromHex(0xff5a5a), 2.2f});
}

OverlayResult zoneOverlay(const Query& query, int) {
    std::vector<Zone> zones = query.project.every<Zone>();
    std::erase_if(zones, [](const Zone& zone) { return zone.outline->empty(); });
    return zones.empty() ? Derived<Overlay>{} : query.derive({Hash().add("zone overlay")}, paintZones, zones);
}

OverlayResult layerOverlay(const Query& query, const Node& layer) {
    return layer.as<MapLayer>()->values.data
               ? query.derive({Hash().add("layer overlay")}, paintLayer, *layer.as<MapLayer>(), layer.name)
               : Derived<Overlay>{};
}

} // namespace tilth
