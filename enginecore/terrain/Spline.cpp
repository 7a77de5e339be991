#include "terrain/Spline.h"

#include "base/Text.h"

#define GLM_ENABLE_EXPERIMENTAL
#include <glm/gtx/spline.hpp>

namespace tilth {

namespace {

/// Empty if the text is.
Result<std::vector<double>> parsePointValues(std::string_view text, Range limits) {
    std::vector<double> values;
    for (const std::string_view word : words(text, " ;,"))
        if (values.emplace_back(parseNumber(word).value_or(NAN));
            word != "-" && !limits.contains(values.back()))
            return fail("'{:.40}' is neither - nor a number from {:g} to {:g}", word, limits.min, limits.max);
    return values;
}

struct PointList {
    const char* key;
    std::string SplineLayer::* text;
    double SplinePoint::* value;
    Range limits;
};
constexpr std::array<PointList, 4> pointLists{
    {{"heights", &SplineLayer::levels, &SplinePoint::height, {-1e6, 1e6}},
     {"widths", &SplineLayer::widths, &SplinePoint::width, {0.01, 1e4}},
     {"banks", &SplineLayer::banks, &SplinePoint::bank, {5, 85}},
     {"tilts", &SplineLayer::tilts, &SplinePoint::tilt, {-45, 45}}}};

Result<std::vector<SplinePoint>> parseSplinePoints(const SplineLayer& spline) {
    TILTH_TRY(const auto places, parsePoints(spline.points).at("points"));
    if (places.size() < 2 || places.size() > 2000)
        return fail("points: a spline has 2 to 2,000");
    std::vector<SplinePoint> all(places.size());
    std::ranges::transform(places, all.begin(), [](Point place) { return SplinePoint{place}; });
    for (const PointList& list : pointLists) {
        TILTH_TRY(const auto values, parsePointValues(spline.*list.text, list.limits).at(list.key));
        if (values.size() > 1 && values.size() != all.size())
            return fail("{}: there are {} for {} points; give one for each, or one for all", list.key,
                        values.size(), all.size());
        for (size_t at = 0; !values.empty() && at < all.size(); ++at)
            all[at].*list.value = values[at % values.size()];
    }
    for (const std::string_view word : words(spline.bridges, " ;,")) {
        const double from = parseNumber(word).value_or(0);
        if (from != std::floor(from) || from < 1 || from >= double(all.size()))
            return fail("bridges: '{:.40}' is not the number of a point from 1 to {}", word, all.size() - 1);
        all[size_t(from) - 1].startsBridge = true;
    }
    return all;
}

} // namespace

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
            parameter("joins", &S::joins,
                      {.label = "Junctions",
                       .help = "Where it meets a road lower in the list, it takes that road's height and "
                               "leaves its surface alone.",
                       .needs = {keyIs("type", "road")},
                       .whenAbsent = "false"}),
            parameter("points", &S::points,
                      {.label = "Points",
                       .help = "Each as EAST,NORTH in metres, with spaces between.",
                       .section = "At each point"}),
            parameter("heights", &S::levels,
                      {.label = "Heights",
                       .help = "Of the road, bed or crest, in metres: one for each point, or one for all. At "
                               "a - it follows the ground."}),
            parameter("widths", &S::widths,
                      {.label = "Widths", .help = "One for each point. At a - it has its own width."}),
            parameter("banks", &S::banks,
                      {.label = "Banks", .help = "One for each point. At a - it has its own bank."}),
            parameter(
                "tilts", &S::tilts,
                {.label = "Tilts",
                 .help =
                     "Degrees by which the road's left side is raised: one for each point, or one for all.",
                 .needs = {keyIs("type", "road")}}),
            parameter("bridges", &S::bridges,
                      {.label = "Bridges",
                       .help = "The points, counted from 1, from which a bridge leads to the next. It leaves "
                               "the ground alone.",
                       .needs = {keyIs("type", "road")}}),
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
    TILTH_CHECK(parseSplinePoints(*this));
    return {};
}

std::vector<SplinePoint> SplineLayer::givenPoints() const {
    return *parseSplinePoints(*this);
}

SplineLayer SplineLayer::through(const std::vector<SplinePoint>& given) const {
    SplineLayer changed = *this;
    std::vector<Point> places;
    std::vector<size_t> spans;
    for (const SplinePoint& point : given) {
        places.push_back(point.place);
        if (point.startsBridge && places.size() < given.size())
            spans.push_back(places.size());
    }
    changed.points = formatPoints(places);
    changed.bridges = fmt::format("{}", fmt::join(spans, " "));
    for (const PointList& list : pointLists) {
        std::vector<std::string> values(given.size());
        std::ranges::transform(given, values.begin(), [&](const SplinePoint& point) {
            return std::isnan(point.*list.value)
                       ? "-"
                       : formatNumber(std::clamp(point.*list.value, list.limits.min, list.limits.max));
        });
        changed.*list.text = std::ranges::count(values, "-") == std::ssize(values)
                                 ? ""
                                 : fmt::format("{}", fmt::join(values, " "));
    }
    return changed;
}

SplinePoint SplineLayer::completed(SplinePoint point) const {
    point.width = std::isnan(point.width) ? width : point.width;
    point.bank = std::isnan(point.bank) ? bank : point.bank;
    point.tilt = std::isnan(point.tilt) || type != Type::Road ? 0 : point.tilt;
    point.startsBridge = point.startsBridge && type == Type::Road;
    return point;
}

Course SplineLayer::course() const {
    std::vector<SplinePoint> given = givenPoints();
    double length = 0;
    for (size_t at = 0; at < given.size(); ++at) {
        given[at] = completed(given[at]);
        length += glm::distance(given[at - int(at > 0)].place, given[at].place);
    }
    const double narrowest = std::ranges::min(given, {}, &SplinePoint::width).width;
    const double spacing =
        isLandform() ? std::max(length / 100, 1e-3) : std::max(narrowest / 2, length / 1000);
    const auto headingAt = [&](size_t at) {
        const Point across =
            given[std::min(at + 1, given.size() - 1)].place - given[at == 0 ? 0 : at - 1].place;
        return across / std::max(glm::length(across), 1e-9);
    };

    Course stations;
    for (size_t at = 1; at < given.size(); ++at) {
        const SplinePoint& from = given[at - 1];
        const SplinePoint& to = given[at];
        const double span = glm::distance(from.place, to.place);
        const int pieces = std::max(int(span / spacing), 1);
        for (int piece = int(at > 1); piece <= pieces; ++piece) {
            const double share = double(piece) / pieces;
            const double eased = glm::smoothstep(0.0, 1.0, share);
            stations.push_back({.place = glm::hermite(from.place, headingAt(at - 1) * span, to.place,
                                                      headingAt(at) * span, share),
                                .point = double(at - 1) + share,
                                .half = std::lerp(from.width, to.width, eased) / 2,
                                .rise = std::tan(glm::radians(std::lerp(from.bank, to.bank, eased))),
                                .tilt = std::tan(glm::radians(std::lerp(from.tilt, to.tilt, eased))),
                                .endsBridge = piece > 0 && from.startsBridge});
        }
    }
    for (size_t at = 1; at < stations.size(); ++at)
        stations[at].along =
            stations[at - 1].along + glm::distance(stations[at - 1].place, stations[at].place);
    return stations;
}

std::vector<Point> lineOf(const Course& course) {
    std::vector<Point> line(course.size());
    std::ranges::transform(course, line.begin(), &Station::place);
    return line;
}

double widestHalfOf(const Course& course) {
    return std::ranges::max(course, {}, &Station::half).half;
}

} // namespace tilth
