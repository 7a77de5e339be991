#include "project/NetworkDrawing.h"

#include "base/Parallel.h"
#include "project/SeasonQueries.h"
#include "scene/Primitives.h"
#include "sensors/Interpolation.h"
#include "sensors/Judging.h"

namespace tilth {

namespace {

using MapShading = SensorDisplay::Shading;

std::vector<Colour> rampFrom(std::initializer_list<std::uint32_t> hexes) {
    std::vector<Colour> colours(hexes.size());
    std::ranges::transform(hexes, colours.begin(), [](std::uint32_t hex) { return Colour::fromHex(hex); });
    return colours;
}

const Legend marginLegend{"Radio margin",
                          rampFrom({0xd73027, 0xfc8d59, 0xfee090, 0x91bfdb, 0x2c6fbb}),
                          {"0 dB", "10", "20", "30", "40+"}};
constexpr Colour unknownColour = Colour::fromHex(0x9a9a9a);

Legend legendOver(std::string title, std::vector<Colour> colours, Range range, int decimals) {
    Legend legend{std::move(title), std::move(colours)};
    for (const double share : {0.0, 0.5, 1.0})
        legend.labels.push_back(fmt::format("{:.{}f}", range.min + share * range.span(), decimals));
    return legend;
}

/// Its samples are the middles of the pixels.
DrapedImage paintFrom(const Grid<float>& values, const GridShape& shape, const Legend& legend, Range range) {
    const Point half(shape.cellWidth() / 2, shape.cellDepth() / 2);
    return {values.map([&](float value) {
                Colour colour =
                    std::isnan(value) ? unknownColour : legend.colourAt((value - range.min) / range.span());
                colour.alpha = std::isnan(value) ? 60 : 205;
                return colour;
            }),
            {shape.extent().min - half, shape.extent().max + half}};
}

SharedModel mastModel() {
    static const auto mast = [] {
        Mesh mesh;
        addLathe(mesh, std::vector<glm::vec2>{{0.09, -0.05}, {0.02, 0.86}}, 4, Colour::fromHex(0xe8e8e8));
        addSolid(mesh, sphereMesh(10), Colour::fromHex(0xe0322b), {0, 0.92, 0}, glm::vec3(0.18f));
        return std::make_shared<const Model>(mesh);
    }();
    return mast;
}

} // namespace

Colour colourOfLink(const Link& link) {
    return link.isKnown ? marginLegend.colourAt(link.margin() / 40) : unknownColour;
}

Result<> drawNetwork(DrawList& list, const Project& project, const Network& network,
                     const SensorDisplay& display, StageCache& cache) {
    if (network.gateways.empty())
        return {};
    const auto above = [&](Point place, double height) {
        return toWorld(place, list.ground->heightNear(place) + height);
    };
    std::vector<Object> masts;
    for (const Node* node : project.all(Gateway::kind())) {
        const Gateway& gateway = *node->as<Gateway>();
        const double height = std::max(gateway.mast, 0.5);
        masts.push_back({.model = mastModel(),
                         .transform = glm::scale(glm::translate(glm::dmat4(1), above(gateway.position(), 0)),
                                                 glm::dvec3(height)),
                         .owner = node->id,
                         .leastPixelsPerMetre = float(56 / height)});
    }
    list.add(std::make_shared<const Objects>(std::move(masts)));

    constexpr size_t mostLinks = 5000; // Beyond this they hide the ground.
    for (size_t index = 0; display.links && index < std::min(network.links.size(), mostLinks); ++index) {
        const Gateway& gateway = network.gateways[network.links[index].gateway];
        const Colour colour = colourOfLink(network.links[index]);
        list.lines.insert(list.lines.end(),
                          {{above(gateway.position(), gateway.mast), colour, 1.3f, 60},
                           {above(network.sites[index], network.land.radio.antenna), colour, 1.8f, 60}});
    }
    if (display.links || display.shading == MapShading::Margin)
        list.legend = marginLegend;
    if (display.shading == MapShading::Sight)
        list.legend = {"From the gateways, over the bare ground",
                       rampFrom({0x3b2a50, 0xf0e442}),
                       {"hidden", "in sight"}};
    if (display.shading != MapShading::Margin && display.shading != MapShading::Sight)
        return {};
    TILTH_TRY(list.paint,
              cache.obtain<DrapedImage>(Hash().add(network.digest).add(int(display.shading)).value(), [&] {
                  const GridShape& shape = list.ground->shape();
                  const GridShape coarse =
                      shape.thinnedTo(display.shading == MapShading::Margin ? 128 : 2048);
                  return display.shading == MapShading::Margin
                             ? paintFrom(network.land.margins(network.gateways, coarse), coarse, list.legend,
                                         {0, 40})
                             : paintFrom(resampled(network.viewshedMap(), shape, coarse), coarse, list.legend,
                                         {0, 1});
              }));
    return {};
}

void drawSeason(DrawList& list, const Project& project, const Season& season, const Survey& survey,
                const SensorDisplay& display) {
    if (display.shading < MapShading::Moisture ||
        (display.shading >= MapShading::Rebuilt && survey.sites.empty()))
        return;
    const size_t day = std::min<size_t>(display.day, season.days.size() - 1);
    const Probes probes = probesOf(project);
    const std::vector<double> readings = probes.moistureOn(season, day);
    const bool rebuilds = display.shading >= MapShading::Rebuilt;
    const Interpolator kriging = rebuilds ? probes.kriging(season) : Interpolator{};
    const GridShape shape = season.shape.thinnedTo(rebuilds ? 96 : 512);
    Grid<float> values(shape.columns, shape.rows, NAN);
    parallelFor(shape.rows, [&](int y) {
        for (int x = 0; x < shape.columns; ++x)
            if (const Point place = shape.pointAt(x, y);
                survey.field.contains(place) ||
                glm::distance(place, survey.field.nearestOnBoundary(place)) < shape.cellWidth()) {
                const Season::Reading truth = season.truthAt(day, place);
                values(x, y) =
                    float(display.shading == MapShading::Temperature ? truth.temperature
                          : !rebuilds                                ? truth.moisture
                                      : kriging.at(place, probes.sites).of(readings) -
                                            (display.shading == MapShading::Error ? truth.moisture : 0));
            }
    });

    const std::string date = formatDate(season.dateOf(day));
    Range range{season.soil.wilting, season.soil.capacity};
    if (display.shading == MapShading::Temperature) {
        const auto [cold, warm] =
            std::ranges::minmax(season.days, {}, [](const Season::Day& each) { return each.warmth.x; });
        range = {std::floor(cold.warmth.x - 1), std::ceil(warm.warmth.x + 1)};
        list.legend = legendOver("Simulated soil °C, " + date,
                                 rampFrom({0x2c2a7a, 0x9c3a86, 0xed6925, 0xfcf3a4}), range, 0);
    } else if (display.shading == MapShading::Error) {
        range = {-0.04, 0.04};
        list.legend =
            legendOver("Rebuilt less simulated, " + date, rampFrom({0xb35806, 0xf7f7f7, 0x2166ac}), range, 2);
    } else {
        list.legend =
            legendOver((rebuilds ? "Kriged from simulated readings, " : "Simulated moisture, ") + date,
                       rampFrom({0x8c510a, 0xdfc27d, 0xc7eae5, 0x35978f, 0x08306b}), range, 2);
    }
    list.paint = std::make_shared<const DrapedImage>(paintFrom(values, shape, list.legend, range));
}

} // namespace tilth
