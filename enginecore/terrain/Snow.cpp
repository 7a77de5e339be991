#include "terrain/Snow.h"

#include "terrain/HeightStatistics.h"
#include "terrain/LayerStack.h"
#include "terrain/Slope.h"
#include "terrain/Voids.h"
#include "terrain/rivers/Softening.h"
#include "terrain/rivers/Valleys.h"

#include <numeric>

namespace tilth {
namespace {

struct Snowpack {
    Grid<float> ground;
    Grid<float> depths;

    size_t bytes() const { return ground.bytes() + depths.bytes(); }
};

/// The wind takes from slopes that face it, and leaves as much behind what stands upwind (Winstral and
/// others, 2002).
void driftSnow(Snowpack& pack, const SnowLayer& layer, const GridShape& grid) {
    const glm::dvec2 upwind(-std::sin(glm::radians(layer.direction)),
                            std::cos(glm::radians(layer.direction)));
    const auto total = [&] {
        return std::accumulate(pack.depths.values().begin(), pack.depths.values().end(), 0.0);
    };
    const double fallen = total();
    constexpr std::array distances{2.0, 4.0, 7.0}; // In cells.
    std::array<glm::ivec2, distances.size()> steps{};
    std::ranges::transform(distances, steps.begin(),
                           [&](double distance) { return glm::ivec2(glm::round(upwind * distance)); });
    for (int y = 0; y < grid.rows; ++y)
        for (int x = 0; x < grid.columns; ++x) {
            double shelter = -INFINITY;
            for (size_t at = 0; at < steps.size(); ++at)
                shelter = std::max(
                    shelter, (pack.ground.clamped(x + steps[at].x, y + steps[at].y) - pack.ground(x, y)) /
                                 (distances[at] * grid.cellWidth()));
            pack.depths(x, y) *= float(1 + layer.drift * std::clamp(3 * shelter, -1.0, 1.0));
        }
    const double left = total();
    for (float& depth : pack.depths.values())
        depth *= float(left > 0 ? fallen / left : 1);
}

/// From the top down, what a slope cannot hold goes to its lower neighbours (Bernhardt and Schulz, 2010).
void slideSnow(Snowpack& pack, const SnowLayer& layer, const GridShape& grid) {
    constexpr double mostHeld = 4; // Times the fall, on level ground. It makes an avalanche run out.
    const double steepest = std::tan(glm::radians(layer.slides));
    std::vector<std::pair<float, int>> order;
    for (int at = 0; at < std::ssize(pack.ground.values()); ++at)
        order.emplace_back(-pack.ground.values()[at], at);
    std::ranges::sort(order);
    for (const auto& [sunk, at] : order) {
        const int x = at % grid.columns;
        const int y = at / grid.columns;
        if (pack.depths(x, y) <= 0)
            continue;
        const double slope = glm::length(gradientAt(pack.ground, grid, x, y));
        const float excess =
            pack.depths(x, y) -
            float(mostHeld * layer.depth * (1 - glm::smoothstep(0.5 * steepest, 1.2 * steepest, slope)));
        if (excess <= 0)
            continue;
        std::array<float, 8> drops{};
        for (int way = 0; way < 8; ++way)
            drops[way] = std::max(pack.ground(x, y) - pack.ground.clamped(x + eightNeighbours[way].x,
                                                                          y + eightNeighbours[way].y),
                                  0.0f) *
                         (way < 4 ? 1 : 0.5f);
        const float total = std::accumulate(drops.begin(), drops.end(), 0.0f);
        pack.depths(x, y) -= excess; // In a pit the rest is lost, or it would stand as a pillar.
        for (int way = 0; way < 8; ++way)
            if (drops[way] > 0)
                pack.depths(std::clamp(x + eightNeighbours[way].x, 0, grid.columns - 1),
                            std::clamp(y + eightNeighbours[way].y, 0, grid.rows - 1)) +=
                    excess * drops[way] / total;
    }
}

Snowpack snowpackOf(const SnowLayer& layer, const GridShape& grid, const Grid<float>& heights) {
    constexpr double belt = 0.08; // Of the relief, either side of the snow line, in which it thins out.
    Snowpack pack{fillVoids(heights)};
    const Range range = HeightStatistics::of(pack.ground.values()).range();
    const double line = std::lerp(-belt, 1, layer.snowLine);
    pack.depths = pack.ground.map([&](float height) {
        return float(layer.depth *
                     glm::smoothstep(line - belt, line + belt,
                                     range.span() > 0 ? (height - range.min) / range.span() : 0));
    });
    driftSnow(pack, layer, grid);
    slideSnow(pack, layer, grid);
    pack.depths = softened(std::move(pack.depths), 1);
    return pack;
}

} // namespace

const Kind& SnowLayer::kind() {
    using S = SnowLayer;
    static const Kind table = makeLayerKind<S>(
        "snow", "Snow",
        "Lays snow, which drifts into the lee and slides off steep slopes. A tint with a snow mask colours "
        "it.",
        {
            parameter("depth", &S::depth,
                      {.label = "Depth",
                       .help = "Of the fall.",
                       .unit = "m",
                       .limits = {0.001, 1000},
                       .slider = {0.1, 30},
                       .logarithmic = true}),
            parameter(
                "snow-line", &S::snowLine,
                {.label = "Snow line",
                 .help = "It falls above this. As a share of the way from the lowest ground to the highest.",
                 .limits = {0, 1}}),
            parameter(
                "slides", &S::slides,
                {.label = "Slides at", .help = "Steeper slopes shed it.", .unit = "°", .limits = {5, 85}}),
            parameter("drift", &S::drift,
                      {.label = "Drift", .help = "How much the wind moves.", .limits = {0, 1}}),
            parameter("direction", &S::direction,
                      {.label = "Wind towards",
                       .help = "Clockwise from north.",
                       .unit = "°",
                       .limits = {0, 360},
                       .needs = {keyIsNot("drift", "0")}}),
        });
    return table;
}

Result<Painter> SnowLayer::depthPainter(const LayerInput& input) const {
    SnowLayer effect = *this;
    effect.blending = {};
    const GridShape grid = surveyOf(input.shape);
    TILTH_TRY(const auto pack, input.stack->surveyed<Snowpack>(input, grid, Settings(effect).digest(),
                                                               [&](const Grid<float>& ground) {
                                                                   return snowpackOf(effect, grid, ground);
                                                               }));
    return Painter([pack, shape = input.shape](const Window& window, Grid<float>& heights) {
        const Swath swath(shape, window);
        const Grid<float> ground = swath.smoothly(pack->ground);
        const Grid<float> depths = swath.smoothly(pack->depths);
        // It fills the small hollows first, and the ribs between them show through.
        for (int y = 0; y < window.rows; ++y)
            for (int x = 0; x < window.columns; ++x)
                heights(x, y) = std::clamp(depths(x, y) + (ground(x, y) - heights(x, y)) / 2, 0.0f,
                                           std::max(2 * depths(x, y), 0.0f));
    });
}

Result<Painter> SnowLayer::painter(const LayerInput& input) const {
    TILTH_TRY(const Painter measure, depthPainter(input));
    return Painter([measure](const Window& window, Grid<float>& heights) {
        Grid<float> depths = heights;
        measure(window, depths);
        std::ranges::transform(heights.values(), depths.values(), heights.values().begin(), std::plus());
    });
}

} // namespace tilth
