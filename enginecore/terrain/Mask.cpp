#include "terrain/Mask.h"

#include "terrain/LayerStack.h"
#include "terrain/PerlinLayer.h"
#include "terrain/Sculpt.h"
#include "terrain/Slope.h"

namespace tilth {

namespace {

/// Positive on crests and negative in hollows: how far a place stands above four others at `reach`, in
/// hundredths of that.
double crestAt(const Grid<float>& heights, double cell, int x, int y, int step) {
    const auto bend = [&](int east, int south) {
        const bool fits =
            x >= east && y >= south && x + east < heights.columns() && y + south < heights.rows();
        return fits ? 2.0 * heights(x, y) - heights(x - east, y - south) - heights(x + east, y + south) : 0;
    };
    return 25 * (bend(step, 0) + bend(0, step)) / (step * cell);
}

/// Negative inside.
double distanceOutside(const Region& region, Point point) {
    double nearest = INFINITY;
    bool inside = false;
    region.forEachRing([&](const Ring& ring) {
        forEachEdge(ring, [&](Point from, Point to) {
            nearest = std::min(nearest, squaredLength(point - nearestOnSegment(point, from, to)));
            inside ^= (from.y > point.y) != (to.y > point.y) &&
                      (cross(to - from, point - from) > 0) == (to.y > from.y);
        });
    });
    return inside ? -std::sqrt(nearest) : std::sqrt(nearest);
}

template <class Value>
Painter bySample(const Value& value) {
    return [value](const Window& window, Grid<float>& out) {
        for (int y = 0; y < window.rows; ++y)
            for (int x = 0; x < window.columns; ++x)
                out(x, y) = float(value(window.column + x, window.row + y));
    };
}

/// `value(ground, column, row)` gets the ground beneath, out to `margin` samples round the window.
template <class Value>
Painter byNeighbours(const LayerInput& input, int margin, const Value& value) {
    return [value, margin, whole = input.shape.whole(), beneath = input.beneath](const Window& window,
                                                                                 Grid<float>& out) {
        const Window around = window.grown(margin).within(whole);
        const Grid<float> ground = beneath(around);
        for (int y = 0; y < window.rows; ++y)
            for (int x = 0; x < window.columns; ++x)
                out(x, y) =
                    float(value(ground, window.column - around.column + x, window.row - around.row + y));
    };
}

} // namespace

Result<Painter> valuesPainter(const Mask& mask, const LayerRecipe& recipe, const LayerInput& input) {
    using enum Mask::Type;
    const GridShape shape = input.shape;
    switch (mask.type) {
    case Height:
        return Painter([](const Window&, Grid<float>&) {});
    case Slope:
        return byNeighbours(input, 1, [shape](const Grid<float>& ground, int x, int y) {
            return slopeDegrees(gradientAt(ground, shape, x, y));
        });
    case Aspect:
        return byNeighbours(input, 1, [shape](const Grid<float>& ground, int x, int y) {
            const glm::dvec2 rise = gradientAt(ground, shape, x, y);
            return glm::degrees(std::atan2(rise.x, rise.y)) + 180;
        });
    case Curvature: {
        const int step = int(
            std::clamp<double>(mask.scale / 10 / shape.cellWidth(), 1, std::max(shape.columns, shape.rows)));
        return byNeighbours(input, step,
                            [cell = shape.cellWidth(), step](const Grid<float>& ground, int x, int y) {
                                return crestAt(ground, cell, x, y, step);
                            });
    }
    case Flow:
    case Wetness: {
        const GridShape grid = shape.thinnedTo(Drainage::mostCellsToShow);
        TILTH_TRY(const auto drainage, input.stack->drainage(input.level, grid, input.job));
        return resamplingPainter(std::make_shared<const Grid<float>>(
                                     mask.type == Flow
                                         ? drainage->area.map([](float area) { return std::log10(area); })
                                         : drainage->wetness),
                                 grid, shape);
    }
    case Wear:
    case Deposit:
    case Snow:
    case Ice: {
        TILTH_TRY(const Painter depths, input.stack->residue(mask.type, input.level, shape, input.job));
        return depths ? depths : bySample([](int, int) { return 0; });
    }
    case Outline:
        return bySample([shape, outline = mask.outline](int x, int y) {
            return distanceOutside(*outline, shape.pointAt(x, y));
        });
    case Noise:
    case Painted:
    case ToWater:
        break;
    }
    const Painter adds =
        mask.type == Painted
            ? tilesPainter(recipe.parts, shape)
            : PerlinLayer{.seed = mask.seed, .octaves = 4, .scale = mask.scale, .height = 1}.painter(
                  {shape, recipe});
    return Painter([adds](const Window& window, Grid<float>& out) {
        std::ranges::fill(out.values(), 0.0f);
        adds(window, out);
    });
}

const Kind& Mask::kind() {
    static const Kind table = makeKind<Mask>(
        "mask", "Mask",
        "Limits what holds it to the ground where a value lies between two bounds. Several masks multiply.",
        {
            parameter("type", &Mask::type,
                      {.label = "Type",
                       .help = "Height, wear, deposit, snow, ice and the distance to water are in metres; "
                               "slope and aspect in "
                               "degrees, with north at 0; flow is the decimal logarithm of the square metres "
                               "upslope. Curvature is above 0 on crests, and noise lies between -1 and 1.",
                       .choices = {"height", "slope", "aspect", "curvature", "flow", "wetness", "wear",
                                   "deposit", "noise", "polygon", "painted", "snow", "ice", "water"}}),
            parameter("min", &Mask::min,
                      {.label = "From",
                       .help = "The lower bound. A polygon and a painting have none.",
                       .slider = {-50, 100},
                       .needs = {keyIsNot("type", "polygon", "painted")}}),
            parameter("max", &Mask::max,
                      {.label = "To",
                       .help = "The upper bound.",
                       .slider = {-50, 100},
                       .needs = {keyIsNot("type", "polygon", "painted")}}),
            parameter("softness", &Mask::softness,
                      {.label = "Softness",
                       .help = "How far beyond a bound, or in metres beyond the outline, it fades out.",
                       .limits = {0, 1e6},
                       .slider = {0, 20},
                       .needs = {keyIsNot("type", "painted")}}),
            parameter("invert", &Mask::inverts,
                      {.label = "Invert", .help = "Takes the rest of the ground instead."}),
            parameter("scale", &Mask::scale,
                      {.label = "Scale",
                       .help = "The wavelength of noise, and ten times the reach of curvature.",
                       .unit = "m",
                       .limits = {0.001, 1e7},
                       .slider = {1, 2000},
                       .logarithmic = true,
                       .needs = {keyIs("type", "curvature", "noise")}}),
            parameter("seed", &Mask::seed,
                      {.label = "Seed",
                       .help = "Of noise.",
                       .slider = {0, 999},
                       .needs = {keyIs("type", "noise")}}),
            parameter("outline", &Mask::outline,
                      {.label = "Outline",
                       .help = "Of a polygon, as well-known text.",
                       .internal = true,
                       .needs = {keyIs("type", "polygon")}}),
            parameter("hidden", &Mask::hidden,
                      {.label = "Hidden", .help = "It has no effect while it is hidden."}),
        });
    return table;
}

Mask Mask::usual(Type type) {
    constexpr std::array<glm::dvec3, 14> bounds{{{0, 1e4, 5},
                                                 {0, 25, 5},
                                                 {135, 225, 20},
                                                 {2, 100, 2},
                                                 {3.5, 20, 0.5},
                                                 {8, 100, 1},
                                                 {2, 1e4, 2},
                                                 {0.3, 1e4, 0.3},
                                                 {0, 10, 0.2},
                                                 {0, 0, 10},
                                                 {0, 0, 0},
                                                 {0.5, 1e4, 0.4},
                                                 {2, 1e4, 1.9},
                                                 {0, 3, 4}}};
    return {type, bounds[int(type)].x, bounds[int(type)].y, bounds[int(type)].z};
}

std::string_view Mask::unit() const {
    switch (type) {
    case Type::Slope:
    case Type::Aspect:
        return "°";
    case Type::Curvature:
    case Type::Flow:
    case Type::Wetness:
    case Type::Noise:
    case Type::Painted:
        return "";
    default:
        return "m";
    }
}

float Mask::weightOf(double value) const {
    double beyond = type == Type::Outline ? value : std::max(min - value, value - max);
    if (type == Type::Aspect) {
        const double span = max - min + (max < min ? 360 : 0);
        beyond = std::abs(std::remainder(value - min - span / 2, 360)) - span / 2;
    }
    const double weight = type == Type::Painted ? std::clamp(value, 0.0, 1.0)
                          : beyond <= 0         ? 1
                          : beyond < softness   ? 1 - glm::smoothstep(0.0, softness, beyond)
                                                : 0;
    return float(inverts ? 1 - weight : weight);
}

Result<Painter> masksPainter(const LayerInput& input) {
    std::vector<std::pair<Mask, Painter>> masks;
    for (const LayerRecipe& part : input.recipe.parts)
        if (const auto* mask = part.settings.as<Mask>(); mask && mask->type != Mask::Type::ToWater) {
            TILTH_TRY(Painter values, valuesPainter(*mask, part, input));
            masks.emplace_back(*mask, std::move(values));
        }
    if (masks.empty())
        return Painter();
    return Painter([masks](const Window& window, Grid<float>& heights) {
        Grid<float> weights(window.columns, window.rows, 1);
        for (const auto& [mask, paint] : masks) {
            Grid<float> values = heights;
            paint(window, values);
            for (size_t index = 0; index < values.values().size(); ++index)
                weights.values()[index] *= mask.weightOf(values.values()[index]);
        }
        heights = std::move(weights);
    });
}

} // namespace tilth
