#include "terrain/Glacier.h"

#include "terrain/HeightStatistics.h"
#include "terrain/LayerStack.h"
#include "terrain/Spline.h"
#include "terrain/Voids.h"
#include "terrain/rivers/Softening.h"
#include "terrain/rivers/Valleys.h"
#include "terrain/rivers/Watershed.h"

#include <ranges>

namespace tilth {
namespace {

/// Two smooth surfaces, which lie above and below the ground where no ice ever ran.
struct Troughs {
    Grid<float> rock;
    Grid<float> ice;
    float shoulder = 0; // Metres of height over which a trough's wall turns into the slope above.

    size_t bytes() const { return rock.bytes() + ice.bytes(); }
};

/// The ice at one node.
struct IceSection {
    float half = 0; // Of the width.
    float bed = 0;
    float depth = 0;
    float filling = 0; // The thickness of today's ice.
};

std::vector<IceSection> iceSections(const GlacierLayer& layer, Watershed& nodes, const Grid<float>& ground,
                                    Range range) {
    std::vector<float> heights = nodes.flooded(nodes.sample(ground));
    nodes.route(heights);
    const auto gainAt = [&](int node) {
        return float((heights[node] - range.min) / range.span() - layer.snowLine);
    };
    std::vector<float> ancient(nodes.count());
    for (int node = 0; node < nodes.count(); ++node)
        ancient[node] = std::max(gainAt(node), 0.0f);
    // Today's ice melts on its way down. That of the ice age went all the way.
    std::vector<float> present = ancient;
    ancient = nodes.gathered(std::move(ancient));
    const float most = std::ranges::max(ancient);
    const auto halfOf = [&](float flux) {
        return float(layer.width * nodes.shape.width / 2) * std::cbrt(flux / most);
    };
    for (const int node : nodes.order | std::views::reverse)
        if (nodes.receiver[node] != node)
            present[nodes.receiver[node]] += std::max(
                present[node] + std::min(gainAt(node), 0.0f) * halfOf(ancient[node]) / nodes.spacing() *
                                    float((1 - layer.ice) / std::max(layer.ice, 1e-3)),
                0.0f);
    nodes.roundCorners(ancient, 6);

    std::vector<IceSection> sections(nodes.count());
    for (int node = 0; node < nodes.count(); ++node)
        if (ancient[node] > 0.015f * most) {
            const float depth = float(layer.depth * range.span()) * std::cbrt(ancient[node] / most);
            sections[node] = {halfOf(ancient[node]), heights[node] - depth, depth,
                              layer.ice > 0 ? 0.7f * depth * std::cbrt(present[node] / ancient[node]) : 0};
        }
    // Ice digs deeper than the rivers that came before, so the bed falls all the way too.
    for (const int node : nodes.order | std::views::reverse)
        if (sections[node].half > 0)
            sections[nodes.receiver[node]].bed =
                std::min(sections[nodes.receiver[node]].bed, sections[node].bed);
    return sections;
}

Troughs troughsOf(const GlacierLayer& layer, const GridShape& grid, const Grid<float>& heights) {
    constexpr double wallReach = 3; // In half widths.
    const Grid<float> ground = fillVoids(heights);
    const Range range = HeightStatistics::of(ground.values()).range();
    const auto above = float(range.max + range.span() / 4);
    Troughs troughs{{grid.columns, grid.rows, above},
                    {grid.columns, grid.rows, float(range.min - range.span())}};
    if (range.span() <= 0 || layer.depth == 0)
        return troughs;
    troughs.shoulder = float(0.03 * range.span());
    Watershed nodes(surveyOf(grid, 96), 1);
    const std::vector<IceSection> sections = iceSections(layer, nodes, softened(ground, 2), range);
    for (int node = 0; node < nodes.count(); ++node) {
        const IceSection& from = sections[node];
        const IceSection& to = sections[nodes.receiver[node]];
        if (from.half <= 0)
            continue;
        const double half = std::max(from.half, nodes.spacing());
        forSamplesNear(
            {nodes.places[node], nodes.places[nodes.receiver[node]]}, wallReach * half, grid, grid.whole(),
            [&](int x, int y, size_t, double share, double distance) {
                const double across = distance * distance / (half * half);
                const double bed = std::lerp(from.bed, to.bed, share);
                // A parabola, which goes up out of sight before its reach ends.
                const double wall = bed + 1.6 * from.depth * across;
                troughs.rock(x, y) = std::min(
                    troughs.rock(x, y),
                    float(glm::mix(wall, double(above),
                                   glm::smoothstep(0.5 * wallReach * half, wallReach * half, distance))));
                // Its middle bulges, and where no wall holds it, its edge falls away.
                const double filling = std::lerp(from.filling, to.filling, share);
                if (filling > 0)
                    troughs.ice(x, y) =
                        std::max(troughs.ice(x, y),
                                 float(bed + filling * (1 - 0.15 * across) -
                                       0.6 * half * std::pow(std::max(distance / half - 0.7, 0.0), 2)));
            });
    }
    troughs.rock = softened(std::move(troughs.rock), 4);
    for (size_t at = 0; at < ground.values().size(); ++at)
        troughs.ice.values()[at] =
            std::max(troughs.ice.values()[at],
                     std::min(troughs.rock.values()[at], ground.values()[at]) - 3 * troughs.shoulder);
    troughs.ice = softened(std::move(troughs.ice), 8);
    return troughs;
}

/// `result(rock, ice)` gets the height of the one, and the thickness of the other.
template <class Outcome>
Result<Painter> glacierPainter(GlacierLayer layer, const LayerInput& input, Outcome result) {
    layer.blending = {};
    const GridShape grid = surveyOf(input.shape);
    TILTH_TRY(const auto troughs, input.stack->surveyed<Troughs>(input, grid, Settings(layer).digest(),
                                                                 [&](const Grid<float>& ground) {
                                                                     return troughsOf(layer, grid, ground);
                                                                 }));
    return Painter([troughs, result, hasIce = layer.ice > 0, shape = input.shape](const Window& window,
                                                                                  Grid<float>& heights) {
        const Swath swath(shape, window);
        const Grid<float> rock = swath.smoothly(troughs->rock);
        const Grid<float> ice = swath.smoothly(troughs->ice);
        for (int y = 0; y < window.rows; ++y)
            for (int x = 0; x < window.columns; ++x) {
                const float near = std::max(troughs->shoulder - std::abs(heights(x, y) - rock(x, y)), 0.0f);
                const float cut = troughs->shoulder > 0 ? std::min(heights(x, y), rock(x, y)) -
                                                              near * near / (4 * troughs->shoulder)
                                                        : heights(x, y);
                heights(x, y) = result(cut, hasIce ? std::max(ice(x, y) - cut, 0.0f) : 0);
            }
    });
}

} // namespace

const Kind& GlacierLayer::kind() {
    using G = GlacierLayer;
    static const Kind table = makeLayerKind<G>(
        "glacier", "Glacier",
        "Widens the valleys that ice ran down into U-shaped troughs, and leaves ice in their upper parts.",
        {
            parameter(
                "snow-line", &G::snowLine,
                {.label = "Snow line",
                 .help = "Ice gathers above it. As a share of the way from the lowest ground to the highest.",
                 .limits = {0, 0.95},
                 .needs = {keyIsNot("depth", "0")}}),
            parameter("width", &G::width,
                      {.label = "Width",
                       .help = "Of the largest trough, as a share of the terrain's.",
                       .limits = {0.02, 0.3},
                       .needs = {keyIsNot("depth", "0")}}),
            parameter("depth", &G::depth,
                      {.label = "Depth",
                       .help = "Of the largest trough, as a share of the relief.",
                       .limits = {0, 0.5}}),
            parameter("ice", &G::ice,
                      {.label = "Ice",
                       .help = "How far down the troughs it still reaches.",
                       .limits = {0, 1},
                       .needs = {keyIsNot("depth", "0")}}),
        });
    return table;
}

Result<Painter> GlacierLayer::painter(const LayerInput& input) const {
    return glacierPainter(*this, input, [](float rock, float thickness) { return rock + thickness; });
}

Result<Painter> GlacierLayer::depthPainter(const LayerInput& input) const {
    return glacierPainter(*this, input, [](float, float thickness) { return thickness; });
}

} // namespace tilth
