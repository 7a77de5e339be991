#include "terrain/Spline.h"

#include "base/Text.h"
#include "terrain/HeightStatistics.h"
#include "terrain/Sampling.h"
#include "terrain/rivers/Grooves.h"

#include <glm/gtx/spline.hpp>

namespace tilth {

namespace {

/// The height of the road or the bed at each point of the line, from that of the ground.
std::vector<double> bedAlong(const SplineLayer& spline, const std::vector<Point>& line,
                             std::vector<double> heights) {
    const auto sweep = [&](std::vector<double>& values, bool forwards,
                           const std::function<double(double, double, double)>& limit) {
        for (size_t step = 1; step < values.size(); ++step) {
            const size_t at = forwards ? step : values.size() - 1 - step;
            const size_t before = forwards ? at - 1 : at + 1;
            values[at] =
                limit(values[at], values[before], glm::distance(line[at], line[before]) * spline.grade / 100);
        }
    };
    if (spline.type != SplineLayer::Type::Road) {
        sweep(heights, heights.front() >= heights.back(),
              [](double own, double before, double fall) { return std::min(own, before - fall); });
        for (double& height : heights)
            height -= spline.depth;
        return heights;
    }
    for (int pass = 0; pass < 12; ++pass)
        for (size_t at = 1; at + 1 < heights.size(); ++at)
            heights[at] = (heights[at - 1] + 2 * heights[at] + heights[at + 1]) / 4;
    // Halfway between the road that only cuts and the one that only fills, both of which keep the grade.
    std::vector<double> filled = heights;
    for (const bool forwards : {true, false}) {
        sweep(heights, forwards,
              [](double own, double before, double rise) { return std::min(own, before + rise); });
        sweep(filled, forwards,
              [](double own, double before, double rise) { return std::max(own, before - rise); });
    }
    std::ranges::transform(heights, filled, heights.begin(),
                           [](double low, double high) { return (low + high) / 2; });
    return heights;
}

/// Voids and places beyond the edge take the last height that was known.
std::vector<double> groundAlong(const std::vector<Point>& line, const LayerInput& input) {
    std::vector<double> heights(line.size());
    const glm::dvec2 last(input.shape.columns - 1, input.shape.rows - 1);
    std::ranges::transform(line, heights.begin(), [&](Point point) {
        const glm::dvec2 place = glm::clamp(input.shape.sampleAt(point), glm::dvec2(0), last);
        const glm::ivec2 cell = glm::min(glm::floor(place), last - 1.0);
        return sampleBilinear(input.beneath({cell.x, cell.y, 2, 2}).values(), {2, 2},
                              place - glm::dvec2(cell));
    });
    const auto known = std::ranges::find_if(heights, [](double height) { return !std::isnan(height); });
    for (double before = known == heights.end() ? 0 : *known; double& height : heights)
        before = height = std::isnan(height) ? before : height;
    return heights;
}

/// The height of a ridge's crest or a valley's bed, at each point of the line.
std::vector<double> levelsAlong(const SplineLayer& spline, const std::vector<Point>& line,
                                const std::vector<double>& places, const LayerInput& input) {
    const std::vector<double> given = *parseHeights(spline.levels);
    if (given.empty() && spline.type == SplineLayer::Type::Valley) {
        SplineLayer level = spline;
        level.grade = 0;
        return bedAlong(level, line, groundAlong(line, input));
    }
    std::vector<double> levels = given.empty() ? groundAlong(line, input) : places;
    const auto givenAt = [&](size_t point) { return given[std::min(point, given.size() - 1)]; };
    for (double& level : levels)
        level = given.empty() ? level + spline.depth
                              : std::lerp(givenAt(size_t(level)), givenAt(size_t(level) + 1),
                                          level - std::floor(level));
    return levels;
}

/// A valley is cut from the ground, and a ridge from the ground turned upside down.
Painter landformPainter(const SplineLayer& spline, const LayerInput& input) {
    constexpr float endless = 1e12f;
    const float sign = spline.type == SplineLayer::Type::Ridge ? -1 : 1;
    std::vector<double> places;
    const std::vector<Point> line = spline.line(&places);
    const std::vector<double> levels = levelsAlong(spline, line, places, input);
    std::vector<Groove> grooves;
    for (size_t at = 1; at < line.size(); ++at)
        grooves.push_back({line[at - 1], line[at] - line[at - 1], sign * float(levels[at - 1]),
                           sign * float(levels[at - 1] - levels[at]),
                           float(std::tan(glm::radians(spline.bank))), endless, float(spline.width / 2)});
    return [grooves, sign, shape = input.shape](const Window& window, Grid<float>& heights) {
        const Swath swath(shape, window);
        Grid<float> surface = swath.filled(INFINITY);
        const HeightSpan span = HeightStatistics::of(heights.values()).span;
        const Extent extent = swath.extent();
        for (const Groove& groove : grooves) {
            const double gap =
                glm::distance(Point(groove.from), glm::clamp(Point(groove.from), extent.min, extent.max)) -
                glm::length(groove.along) - groove.flat;
            if (groove.bed - std::abs(groove.fall) + gap * groove.side <
                std::max(sign * span.low, sign * span.high))
                carveGrooves({&groove, 1}, swath, surface);
        }
        for (int y = 0; y < window.rows; ++y)
            for (int x = 0; x < window.columns; ++x)
                heights(x, y) = sign * std::min(sign * heights(x, y), surface(x, y));
    };
}

} // namespace

Result<std::vector<double>> parseHeights(std::string_view text) {
    std::vector<double> heights;
    for (const std::string_view word : words(text, " ;,"))
        if (std::abs(heights.emplace_back(parseNumber(word).value_or(INFINITY))) > 1e6)
            return fail("'{:.40}' is not a height in metres", word);
    return heights;
}

Result<std::vector<Point>> parsePoints(std::string_view text) {
    std::vector<Point> points;
    for (const std::string_view word : words(text, " ;")) {
        const auto pieces = split(word, ',');
        const Point point(parseNumber(pieces.front()).value_or(INFINITY),
                          parseNumber(pieces.back()).value_or(INFINITY));
        if (pieces.size() != 2 || glm::length(point) > 1e9)
            return fail("'{:.40}' is not EAST,NORTH", word);
        points.push_back(point);
    }
    return points;
}

std::string formatPoints(const std::vector<Point>& points) {
    std::string text;
    for (const Point point : points)
        text += fmt::format("{}{},{}", text.empty() ? "" : " ", formatNumber(point.x), formatNumber(point.y));
    return text;
}

const Kind& SplineLayer::kind() {
    using S = SplineLayer;
    static const Kind table = makeLayerKind<S>(
        "spline", "Spline",
        "Cuts or builds along a line. A road follows the ground within its grade. A river or ditch only "
        "cuts, and falls all the way to its lower end. A ridge or a valley, put under erosion, directs the "
        "land.",
        {
            parameter("type", &S::type,
                      {.label = "Type",
                       .help = "A road and a ditch have a level bed, and a river a round one.",
                       .choices = {"road", "river", "ditch", "ridge", "valley"}}),
            parameter("points", &S::points,
                      {.label = "Points", .help = "Each as EAST,NORTH in metres, with spaces between."}),
            parameter("heights", &S::levels,
                      {.label = "Heights",
                       .help = "Of a ridge or a valley, in metres: one for each point, or one for all. With "
                               "none, it follows the ground.",
                       .needs = {keyIs("type", "ridge", "valley")}}),
            parameter("width", &S::width,
                      {.label = "Width",
                       .help = "Without its banks.",
                       .unit = "m",
                       .limits = {0.01, 1e4},
                       .slider = {0.5, 100},
                       .logarithmic = true}),
            parameter("bank", &S::bank,
                      {.label = "Bank", .help = "The slope at its sides.", .unit = "°", .limits = {5, 85}}),
            parameter("grade", &S::grade,
                      {.label = "Grade",
                       .help = "The steepest that a road climbs, or the least that water falls.",
                       .unit = "%",
                       .limits = {0, 100},
                       .slider = {0, 20},
                       .needs = {keyIsNot("type", "ridge", "valley")}}),
            parameter("depth", &S::depth,
                      {.label = "Depth",
                       .help = "Of a river, ditch or valley, or how far a ridge stands above the ground.",
                       .unit = "m",
                       .limits = {0, 1e4},
                       .slider = {0, 20},
                       .needs = {keyIsNot("type", "road"),
                                 keyIs("type", "river", "ditch") || keyIs("heights", "")}}),
            parameter("colour", &S::colour,
                      {.label = "Colour",
                       .help = "Of the road or the bed.",
                       .needs = {keyIsNot("type", "ridge", "valley"), keyIsNot("opacity", "0")}}),
            parameter("surface", &S::surface,
                      {.label = "Surface",
                       .help =
                           "In a scene with ground materials, the name of one of them, or of a built-in one, "
                           "which takes the colour above. With none, asphalt, gravel or soil, by its type.",
                       .needs = {keyIsNot("type", "ridge", "valley"), keyIsNot("opacity", "0")}}),
            parameter("opacity", &S::opacity,
                      {.label = "Opacity",
                       .help = "Of that colour.",
                       .limits = {0, 1},
                       .needs = {keyIsNot("type", "ridge", "valley")}}),
        });
    return table;
}

SplineLayer SplineLayer::usual(Type type) {
    if (type == Type::Road)
        return {};
    if (type >= Type::Ridge)
        return {.type = type,
                .width = type == Type::Ridge ? 2.0 : 20.0,
                .bank = 28,
                .depth = type == Type::Ridge ? 100.0 : 30.0};
    return {.type = type,
            .width = type == Type::River ? 12.0 : 2.0,
            .bank = type == Type::River ? 25.0 : 40.0,
            .grade = 0.1,
            .depth = type == Type::River ? 2.5 : 1.2,
            .colour = Colour::fromHex(type == Type::River ? 0x7a7464 : 0x4a5a45)};
}

Result<> SplineLayer::check() const {
    TILTH_TRY(const auto given, parsePoints(points).at("points"));
    if (given.size() < 2 || given.size() > 2000)
        return fail("points: a spline has 2 to 2,000");
    TILTH_TRY(const auto heights, parseHeights(levels).at("heights"));
    if (isLandform() && heights.size() > 1 && heights.size() != given.size())
        return fail("heights: there are {} for {} points; give one for each, or one for all", heights.size(),
                    given.size());
    return {};
}

std::vector<Point> SplineLayer::line(std::vector<double>* places) const {
    const std::vector<Point> given = *parsePoints(points);
    double length = 0;
    for (size_t at = 1; at < given.size(); ++at)
        length += glm::distance(given[at - 1], given[at]);
    const double spacing = isLandform() ? std::max(length / 100, 1e-3) : std::max(width / 2, length / 1000);
    const auto headingAt = [&](size_t at) {
        const Point across = given[std::min(at + 1, given.size() - 1)] - given[at == 0 ? 0 : at - 1];
        return across / std::max(glm::length(across), 1e-9);
    };
    std::vector<Point> line{given.front()};
    std::vector<double> reached{0};
    for (size_t at = 1; at < given.size(); ++at) {
        const double span = glm::distance(given[at - 1], given[at]);
        const int pieces = std::max(int(span / spacing), 1);
        for (int piece = 1; piece <= pieces; ++piece) {
            line.push_back(glm::hermite(given[at - 1], headingAt(at - 1) * span, given[at],
                                        headingAt(at) * span, double(piece) / pieces));
            reached.push_back(double(at - 1) + double(piece) / pieces);
        }
    }
    if (places)
        *places = std::move(reached);
    return line;
}

Painter SplineLayer::painter(const LayerInput& input) const {
    if (isLandform())
        return landformPainter(*this, input);
    const std::vector<Point> path = line();
    const std::vector<double> ground = groundAlong(path, input);
    const std::vector<double> bed = bedAlong(*this, path, ground);
    double deepest = 0;
    for (size_t at = 0; at < bed.size(); ++at)
        deepest = std::max(deepest, std::abs(bed[at] - ground[at]));
    const double rise = std::tan(glm::radians(bank));
    const double reach = 3 * width + 2 * deepest / rise;

    return [spline = *this, path, bed, rise, reach, shape = input.shape](const Window& window,
                                                                         Grid<float>& heights) {
        struct Nearest {
            double distance = INFINITY;
            double bed = 0;
        };
        Grid<Nearest> nearest(window.columns, window.rows);
        Grid<glm::dvec2> bounds(window.columns, window.rows, {-INFINITY, INFINITY});
        const double half = spline.width / 2;
        forSamplesNear(path, reach, shape, window,
                       [&](int x, int y, size_t piece, double share, double distance) {
                           const double level = std::lerp(bed[piece], bed[piece + 1], share);
                           if (distance < nearest(x, y).distance)
                               nearest(x, y) = {distance, level};
                           const double bowl =
                               spline.type == Type::River
                                   ? 0.5 * spline.depth * std::min(distance * distance / (half * half), 1.0)
                                   : 0;
                           const double leeway = bowl + std::max(distance - half, 0.0) * rise;
                           bounds(x, y) = {std::max(bounds(x, y).x, level - leeway),
                                           std::min(bounds(x, y).y, level + leeway)};
                       });
        for (size_t at = 0; at < heights.values().size(); ++at) {
            const auto [distance, level] = nearest.values()[at];
            if (std::isinf(distance))
                continue;
            const glm::dvec2 bound = bounds.values()[at];
            float& height = heights.values()[at];
            const double shaped = spline.type != Type::Road ? std::min<double>(height, bound.y)
                                  : distance <= half        ? level
                                  : bound.x > bound.y       ? (bound.x + bound.y) / 2
                                                            : std::clamp<double>(height, bound.x, bound.y);
            // On ground as steep as the bank, the bank would never end.
            height = float(glm::mix(shaped, double(height), glm::smoothstep(0.6 * reach, reach, distance)));
        }
    };
}

} // namespace tilth
