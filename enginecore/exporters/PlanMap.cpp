#include "exporters/PlanMap.h"

#include "base/Parallel.h"
#include "geo/Rasterise.h"
#include "io/RasterWriter.h"
#include "render/Overlays.h"
#include "terrain/Slope.h"

namespace tilth {

namespace {

/// Pale, so that it takes little ink and the marks stand out.
Image hillshade(const Ground& ground, const PixelFrame& frame) {
    Image image(frame.columns, frame.rows);
    const double reach = std::max(ground.shape().cellWidth(), frame.pixelSize().x);
    parallelFor(frame.rows, [&](int y) {
        for (int x = 0; x < frame.columns; ++x) {
            const Point place = frame.centreOf(x, y);
            const auto rise = [&](Point step) {
                return (ground.heightNear(place + step) - ground.heightNear(place - step)) / reach;
            };
            const auto grey = std::uint8_t(
                ground.heightAt(place)
                    ? 110 + 145 * std::max(glm::dot(normalOf({rise({reach, 0}), rise({0, reach})}),
                                                    {-0.5, 0.5, 0.707}),
                                           0.0)
                    : 255);
            image(x, y) = {grey, grey, grey};
        }
    });
    return image;
}

} // namespace

Result<std::string> planMap(const RadioNetwork& network, const Region& field,
                            const std::vector<Region>& exclusions, const Job& job) {
    constexpr double width = 1000;
    Extent extent = field.extent();
    for (const Point site : network.sites)
        extent.add(site);
    for (const Gateway& gateway : network.gateways)
        extent.add(gateway.position());
    const double across = 1.08 * std::max(extent.size().x, extent.size().y);
    const Point half(across / 2, extent.size().y / 2 + across * 0.06);
    extent = {extent.centre() - half, extent.centre() + half};
    const double perMetre = width / across;
    const double height = std::round(extent.size().y * perMetre);
    const auto at = [&](Point place) {
        return fmt::format("{:.1f} {:.1f}", (place.x - extent.min.x) * perMetre,
                           (extent.max.y - place.y) * perMetre);
    };
    const auto outline = [&](const Region& region, std::string_view style) {
        std::string path;
        region.forEachRing([&](const Ring& ring) {
            for (const Point& corner : ring)
                path += (&corner == ring.data() ? 'M' : 'L') + at(corner);
            path += 'Z';
        });
        return fmt::format(R"(<path d="{}" fill-rule="evenodd" {}/>)", path, style);
    };

    TILTH_TRY(const std::string png,
              encodePng(hillshade(*network.land->ground, {extent, int(width), int(height)}), job));
    std::string svg = fmt::format(
        R"(<svg viewBox="0 0 {0} {1}" role="img" aria-label="Map of the field" text-anchor="middle"><image width="{0}" height="{1}" href="data:image/png;base64,{2}"/>)",
        width, height, base64(png));
    svg += outline(field, R"(fill="none" stroke="#000" stroke-width="2.5")");
    for (const Region& zone : exclusions)
        svg += outline(zone, R"(fill="#d00" fill-opacity="0.15" stroke="#d00" stroke-dasharray="6 4")");
    const double radius = std::clamp(
        0.3 * std::sqrt(field.area() / double(std::max<size_t>(network.sites.size(), 1))) * perMetre, 2.0,
        13.0);
    for (size_t index = 0; index < network.sites.size(); ++index) {
        const bool isWeak =
            !network.links.empty() && (network.links[index].margin() < 0 || !network.links[index].isKnown);
        svg += fmt::format("\n<g transform=\"translate({})\"><circle r=\"{:.1f}\" fill=\"{}\" "
                           "stroke=\"#000\"/><text dy=\"0.36em\" font-size=\"{:.1f}\">{}</text></g>",
                           at(network.sites[index]), radius, isWeak ? "#ffc48a" : "#fff",
                           radius * (index < 99 ? 1.15 : 0.9), index + 1);
    }
    for (size_t index = 0; index < network.gateways.size(); ++index)
        svg += fmt::format("\n<g transform=\"translate({})\"><path d=\"M0 -22L19 12H-19Z\" fill=\"#b3261e\" "
                           "stroke=\"#fff\"/><text y=\"8\" font-size=\"13\" fill=\"#fff\">G{}</text></g>",
                           at(network.gateways[index].position()), index + 1);

    const double bar = roundStep(across / 4);
    svg += fmt::format("\n<path d=\"M25 {0}v8h{1:.1f}v-8\" fill=\"none\" stroke=\"#000\" "
                       "stroke-width=\"2\"/><text x=\"{2:.1f}\" y=\"{0}\" font-size=\"17\">{3:g} m</text>",
                       height - 24, bar * perMetre, 25 + bar * perMetre / 2, bar);
    return svg + R"(<path d="M970 10l10 30-10-8-10 8z"/><text x="970" y="58" font-size="17">N</text></svg>)";
}

} // namespace tilth
