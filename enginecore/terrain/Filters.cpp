#include "terrain/Filters.h"

#include "base/Parallel.h"
#include "base/system/WideLoops.h"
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

/// Lines that are blurred side by side, so that the work vectorises.
constexpr int blurLanes = 16;
using BlurSamples = std::array<float, blurLanes>;

/// Where a box's end lies among the running sums of a line.
struct BoxEnd {
    size_t before;
    double share;
};

/// For each sample of a line, the box that is `half` cells wide either side of its middle.
std::vector<std::array<BoxEnd, 2>> boxesAlong(int length, double half) {
    const auto endAt = [&](double place) {
        place = std::clamp(place, 0.0, double(length));
        return BoxEnd{size_t(place), place - std::floor(place)};
    };
    std::vector<std::array<BoxEnd, 2>> boxes(length);
    for (int at = 0; at < length; ++at)
        boxes[at] = {endAt(at + 0.5 - half), endAt(at + 0.5 + half)};
    return boxes;
}

/// Three passes of the boxes, in time that does not grow with their width.
TILTH_WIDE_LOOPS void blurLines(std::span<BlurSamples> lines, std::span<const std::array<BoxEnd, 2>> boxes) {
    using Sums = std::array<double, 2 * blurLanes>; // Of the values, and then of how many there are.
    std::vector<Sums> sums(lines.size() + 2);
    for (int pass = 0; pass < 3; ++pass) {
        Sums running{};
        for (size_t at = 0; at < lines.size(); ++at) {
            const BlurSamples own = lines[at];
            for (int lane = 0; lane < blurLanes; ++lane) {
                running[lane] += std::isnan(own[lane]) ? 0 : own[lane];
                running[blurLanes + lane] += std::isnan(own[lane]) ? 0.0f : 1.0f;
            }
            sums[at + 1] = running;
        }
        for (size_t at = 0; at < lines.size(); ++at) {
            const auto sumUpTo = [&](BoxEnd end, size_t lane) {
                return glm::mix(sums[end.before][lane], sums[end.before + 1][lane], end.share);
            };
            Sums inBox;
            for (size_t lane = 0; lane < inBox.size(); ++lane)
                inBox[lane] = sumUpTo(boxes[at][1], lane) - sumUpTo(boxes[at][0], lane);
            for (int lane = 0; lane < blurLanes; ++lane) {
                const auto mean = float(inBox[lane] / inBox[blurLanes + lane]);
                lines[at][lane] = std::isnan(lines[at][lane]) ? lines[at][lane] : mean;
            }
        }
    }
}

} // namespace

Grid<float> blurred(Grid<float> values, double cells) {
    for (const bool across : {true, false}) {
        const int length = across ? values.columns() : values.rows();
        const int count = across ? values.rows() : values.columns();
        const auto boxes = boxesAlong(length, 0.5 + cells / 3);
        parallelFor((count + blurLanes - 1) / blurLanes, [&](int strip) {
            const int first = strip * blurLanes;
            std::vector<BlurSamples> lines(length);
            const auto forEach = [&](auto visit) {
                for (int along = 0; along < length; ++along)
                    for (int line = first; line < std::min(first + blurLanes, count); ++line)
                        visit(across ? values(along, line) : values(line, along), lines[along][line - first]);
            };
            forEach([](float value, float& copy) { copy = value; });
            blurLines(lines, boxes);
            forEach([](float& value, float copy) { value = copy; });
        });
    }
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
