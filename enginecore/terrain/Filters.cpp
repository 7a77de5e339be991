#include "terrain/Filters.h"

#include "base/Parallel.h"
#include "terrain/LayerStack.h"

#include <cmath>

namespace tilth {

namespace {

template <class Change>
Painter byHeight(Change change) {
    return [change](const Window&, Grid<float>& heights) {
        for (float& height : heights.values())
            height = float(change(double(height)));
    };
}

/// A box that is `half` cells wide either side of a sample's middle, in time that does not grow with it.
void blurLine(std::vector<float>& line, double half) {
    std::vector<glm::dvec2> sums(line.size() + 2);
    for (size_t at = 0; at < line.size(); ++at)
        sums[at + 1] = sums[at] + (std::isnan(line[at]) ? glm::dvec2(0) : glm::dvec2(line[at], 1));
    const auto sumUpTo = [&](double place) {
        place = std::clamp(place, 0.0, double(line.size()));
        return glm::mix(sums[size_t(place)], sums[size_t(place) + 1], place - double(size_t(place)));
    };
    for (size_t at = 0; at < line.size(); ++at)
        if (const glm::dvec2 sum = sumUpTo(double(at) + 0.5 + half) - sumUpTo(double(at) + 0.5 - half);
            !std::isnan(line[at]))
            line[at] = float(sum.x / sum.y);
}

} // namespace

Grid<float> blurred(Grid<float> values, double cells) {
    for (const bool across : {true, false})
        parallelFor(across ? values.rows() : values.columns(), [&](int index) {
            const auto at = [&](size_t along) -> float& {
                return across ? values(int(along), index) : values(index, int(along));
            };
            std::vector<float> line(across ? values.columns() : values.rows());
            for (size_t along = 0; along < line.size(); ++along)
                line[along] = at(along);
            for (int pass = 0; pass < 3; ++pass)
                blurLine(line, 0.5 + cells / 3);
            for (size_t along = 0; along < line.size(); ++along)
                at(along) = line[along];
        });
    return values;
}

const Kind& TerraceLayer::kind() {
    static const Kind table = makeLayerKind<TerraceLayer>(
        "terrace", "Terrace", "Turns slopes into steps.",
        {
            parameter("step", &TerraceLayer::step,
                      {.label = "Step",
                       .help = "The height of each.",
                       .unit = "m",
                       .limits = {0.001, 1e5},
                       .slider = {0.5, 200},
                       .logarithmic = true}),
            parameter(
                "sharpness", &TerraceLayer::sharpness,
                {.label = "Sharpness", .help = "The share of a step that is level.", .limits = {0, 0.99}}),
        });
    return table;
}

Painter TerraceLayer::painter(const LayerInput&) const {
    return byHeight([layer = *this](double height) {
        const double steps = std::floor(height / layer.step);
        return layer.step * (steps + glm::smoothstep(layer.sharpness / 2, 1 - layer.sharpness / 2,
                                                     height / layer.step - steps));
    });
}

const Kind& CurveLayer::kind() {
    static const Kind table = makeLayerKind<CurveLayer>(
        "curve", "Curve", "Remaps the heights between two levels, and leaves the others.",
        {
            parameter("low", &CurveLayer::low,
                      {.label = "Low", .help = "It stays as it is.", .unit = "m", .slider = {-200, 200}}),
            parameter("high", &CurveLayer::high,
                      {.label = "High", .help = "It stays as it is.", .unit = "m", .slider = {0, 500}}),
            parameter("bend", &CurveLayer::bend,
                      {.label = "Bend",
                       .help = "Above 1 it widens valleys, and below 1 it widens tops.",
                       .limits = {0.1, 10},
                       .logarithmic = true}),
            parameter("contrast", &CurveLayer::contrast,
                      {.label = "Contrast",
                       .help = "Flattens both ends, and steepens the middle.",
                       .limits = {0, 1}}),
        });
    return table;
}

Painter CurveLayer::painter(const LayerInput&) const {
    return byHeight([layer = *this](double height) {
        if (height <= layer.low || height >= layer.high)
            return height;
        const double bent = std::pow((height - layer.low) / (layer.high - layer.low), layer.bend);
        return glm::mix(layer.low, layer.high,
                        glm::mix(bent, glm::smoothstep(0.0, 1.0, bent), layer.contrast));
    });
}

const Kind& ClampLayer::kind() {
    static const Kind table = makeLayerKind<ClampLayer>(
        "clamp", "Clamp", "Cuts heights off at two levels.",
        {
            parameter(
                "min", &ClampLayer::min,
                {.label = "Lowest", .help = "Nothing stays below it.", .unit = "m", .slider = {-200, 200}}),
            parameter(
                "max", &ClampLayer::max,
                {.label = "Highest", .help = "Nothing stays above it.", .unit = "m", .slider = {0, 500}}),
            parameter("softness", &ClampLayer::softness,
                      {.label = "Softness",
                       .help = "How far from a level the edge is rounded.",
                       .unit = "m",
                       .limits = {0, 1e5},
                       .slider = {0, 50}}),
        });
    return table;
}

Painter ClampLayer::painter(const LayerInput&) const {
    return byHeight([layer = *this](double height) {
        const auto rounding = [&](double level) {
            const double nearness = std::max(layer.softness - std::abs(height - level), 0.0);
            return nearness > 0 ? nearness * nearness / (4 * layer.softness) : 0;
        };
        return std::clamp(height, layer.min, layer.max) + rounding(layer.min) - rounding(layer.max);
    });
}

const Kind& SmoothLayer::kind() {
    static const Kind table = makeLayerKind<SmoothLayer>("smooth", "Smooth", "Blurs the heights.",
                                                         {
                                                             parameter("radius", &SmoothLayer::radius,
                                                                       {.label = "Radius",
                                                                        .help = "How far a height spreads.",
                                                                        .unit = "m",
                                                                        .limits = {0.001, 1e6},
                                                                        .slider = {0.5, 500},
                                                                        .logarithmic = true}),
                                                         });
    return table;
}

Result<Painter> SmoothLayer::painter(const LayerInput& input) const {
    constexpr double mostCells = 24; // Beyond this a blur is as well interpolated from a coarser grid.
    const GridShape own = input.stack->recipe().terrain.shape();
    const GridShape shape = input.shape;
    const double cells = radius / shape.cellWidth();
    if (shape.columns > own.columns && cells <= mostCells)
        return Painter([cells, shape, beneath = input.beneath](const Window& window, Grid<float>& heights) {
            const Window around = window.grown(int(cells) + 3).within(shape.whole());
            heights.paste(
                blurred(beneath(around), cells),
                {window.column - around.column, window.row - around.row, window.columns, window.rows}, 0, 0);
        });
    const GridShape grid =
        shape.columns > own.columns
            ? shape.thinnedTo(int(std::max(shape.columns, shape.rows) * mostCells / cells) + 64)
            : shape;
    TILTH_TRY(const auto smooth,
              input.stack->surveyed<Grid<float>>(
                  input, grid, Settings(SmoothLayer{radius}).digest(),
                  [&](Grid<float> ground) { return blurred(std::move(ground), radius / grid.cellWidth()); }));
    return resamplingPainter(smooth, grid, shape);
}

const Kind& FalloffLayer::kind() {
    static const Kind table = makeLayerKind<FalloffLayer>(
        "falloff", "Falloff", "Brings the rim to one level.",
        {
            parameter("start", &FalloffLayer::start,
                      {.label = "Start",
                       .help = "As a share of the way from the middle to an edge.",
                       .limits = {0, 2},
                       .slider = {0, 1}}),
            parameter("end", &FalloffLayer::end,
                      {.label = "End", .help = "Where the level is reached.", .limits = {0, 2}}),
            parameter("level", &FalloffLayer::level,
                      {.label = "Level", .help = "Of the rim.", .unit = "m", .slider = {-200, 200}}),
            parameter("squareness", &FalloffLayer::squareness,
                      {.label = "Squareness", .help = "From round to square.", .limits = {0, 1}}),
        });
    return table;
}

Painter FalloffLayer::painter(const LayerInput& input) const {
    return [layer = *this, shape = input.shape](const Window& window, Grid<float>& heights) {
        forSamples(shape, window, heights, [&](float& height, Point point) {
            const Point share = glm::abs(point / shape.extent().max);
            height = float(glm::mix(
                double(height), layer.level,
                glm::smoothstep(layer.start, layer.end,
                                glm::mix(glm::length(share), std::max(share.x, share.y), layer.squareness))));
        });
    };
}

const Kind& CoastLayer::kind() {
    static const Kind table = makeLayerKind<CoastLayer>(
        "coast", "Coast",
        "Wears the land near the sea's level down to a beach, with a bank or cliff behind it. The shoreline "
        "stays.",
        {
            parameter("level", &CoastLayer::level,
                      {.label = "Sea level",
                       .help = "Usually that of the water.",
                       .unit = "m",
                       .slider = {-100, 100}}),
            parameter("reach", &CoastLayer::reach,
                      {.label = "Reach",
                       .help = "How far above and below that level the waves have worked.",
                       .unit = "m",
                       .limits = {0.001, 1e4},
                       .slider = {1, 100},
                       .logarithmic = true}),
            parameter("beach", &CoastLayer::beach,
                      {.label = "Beach slope", .help = "As a share of the land's own.", .limits = {0.01, 1}}),
            parameter("cliff", &CoastLayer::cliff,
                      {.label = "Cliff", .help = "From a gentle bank to a wall.", .limits = {0, 0.99}}),
        });
    return table;
}

Painter CoastLayer::painter(const LayerInput&) const {
    return byHeight([layer = *this](double height) {
        const double above = height - layer.level;
        const double kept = glm::smoothstep(above > 0 ? layer.cliff : 0, 1.0, std::abs(above) / layer.reach);
        return layer.level + above * glm::mix(layer.beach, 1.0, kept);
    });
}

} // namespace tilth
