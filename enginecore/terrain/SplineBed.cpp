#include "terrain/HeightStatistics.h"
#include "terrain/LayerStack.h"
#include "terrain/Sampling.h"
#include "terrain/Spline.h"
#include "terrain/rivers/Grooves.h"

namespace tilth {

namespace {

using Levels = std::vector<double>;

/// Voids and places beyond the edge take the last height that was known.
Levels groundAlong(const Course& course, const LayerInput& input) {
    Levels heights(course.size());
    std::ranges::transform(course, heights.begin(),
                           [&](const Station& station) { return input.heightBeneath(station.place); });
    const auto known = std::ranges::find_if(heights, [](double height) { return !std::isnan(height); });
    for (double before = known == heights.end() ? 0 : *known; double& height : heights)
        before = height = std::isnan(height) ? before : height;
    return heights;
}

/// Lets no level lie more than `grade` above its neighbour's, or with a `sign` of -1, below it.
void limitClimb(const Course& course, Levels& levels, bool forwards, double grade, double sign = 1) {
    for (size_t step = 1; step < levels.size(); ++step) {
        const size_t at = forwards ? step : levels.size() - 1 - step;
        const size_t before = forwards ? at - 1 : at + 1;
        const double climb = glm::distance(course[at].place, course[before].place) * grade / 100;
        levels[at] = sign * std::min(sign * levels[at], sign * levels[before] + climb);
    }
}

void straighten(const Course& course, Levels& levels, size_t from, size_t to) {
    for (size_t at = from + 1; at < to; ++at)
        levels[at] = std::lerp(levels[from], levels[to],
                               (course[at].along - course[from].along) /
                                   std::max(course[to].along - course[from].along, 1e-9));
}

void straightenBridges(const Course& course, Levels& levels) {
    for (size_t from = 0, at = 1; at < course.size(); ++at)
        if (!course[at].endsBridge)
            from = at;
        else if (at + 1 == course.size() || !course[at + 1].endsBridge)
            straighten(course, levels, from, at);
}

/// The heights that were given, with an even slope between neighbouring points that both have one. NaN
/// elsewhere.
Levels givenAlong(const SplineLayer& spline, const Course& course) {
    const std::vector<SplinePoint> given = spline.givenPoints();
    Levels levels(course.size());
    std::ranges::transform(course, levels.begin(), [&](const Station& station) {
        const auto before = size_t(station.point);
        const double share = station.point - double(before);
        const double from = given[before].height;
        const double to = given[before + int(share > 0)].height;
        return std::isnan(from + to) ? NAN : std::lerp(from, to, share);
    });
    return levels;
}

std::vector<Course> roadsToJoin(const SplineLayer& spline, const LayerInput& input) {
    std::vector<Course> roads;
    for (size_t level = 0; spline.type == SplineLayer::Type::Road && spline.joins && level < input.level;
         ++level)
        if (const auto* other = input.stack->recipe().layers[level].settings.as<SplineLayer>();
            other && other->type == SplineLayer::Type::Road && other->blending.strength > 0)
            roads.push_back(other->course());
    return roads;
}

/// Brings a road to its fixed heights, within its grade wherever they allow that.
void meetFixed(const Course& course, const Levels& fixed, double grade, Levels& levels) {
    for (const double sign : {1, -1}) {
        Levels limit = fixed;
        std::ranges::replace_if(limit, [](double level) { return std::isnan(level); }, sign * INFINITY);
        for (const bool forwards : {true, false})
            limitClimb(course, limit, forwards, grade, sign);
        for (size_t at = 0; at < levels.size(); ++at)
            levels[at] =
                std::isnan(fixed[at]) ? sign * std::min(sign * levels[at], sign * limit[at]) : fixed[at];
    }
    for (size_t last = course.size(), at = 0; at < course.size(); ++at)
        if (!std::isnan(fixed[at])) {
            if (last < at &&
                std::abs(fixed[at] - fixed[last]) > (course[at].along - course[last].along) * grade / 100)
                straighten(course, levels, last, at);
            last = at;
        }
}

Levels roadAlong(const SplineLayer& spline, const Course& course, const Levels& ground,
                 const LayerInput& input) {
    Levels heights = ground;
    straightenBridges(course, heights);
    for (int pass = 0; pass < 12; ++pass)
        for (size_t at = 1; at + 1 < heights.size(); ++at)
            heights[at] = (heights[at - 1] + 2 * heights[at] + heights[at + 1]) / 4;
    // Halfway between the road that only cuts and the one that only fills, both of which keep the grade.
    Levels filled = heights;
    for (const bool forwards : {true, false}) {
        limitClimb(course, heights, forwards, spline.grade);
        limitClimb(course, filled, forwards, spline.grade, -1);
    }
    std::ranges::transform(heights, filled, heights.begin(),
                           [](double low, double high) { return (low + high) / 2; });

    Levels fixed = givenAlong(spline, course);
    for (const Course& other : roadsToJoin(spline, input))
        for (size_t at = 0; at < course.size(); ++at)
            if (const NearestOnCourse near = nearestOn(other, course[at].place);
                std::isnan(fixed[at]) && near.distance - 1e-6 < std::max(near.half, course[at].half) &&
                !course[std::max<size_t>(at, 1)].endsBridge)
                fixed[at] = input.heightBeneath(near.place);
    meetFixed(course, fixed, spline.grade, heights);
    straightenBridges(course, heights);
    for (size_t at = 0; at < course.size(); ++at)
        heights[at] = std::isnan(fixed[at]) ? heights[at] : fixed[at];
    return heights;
}

/// It falls all the way to its lower end.
Levels channelAlong(const SplineLayer& spline, const Course& course, Levels heights, double grade) {
    const Levels given = givenAlong(spline, course);
    for (size_t at = 0; at < course.size(); ++at)
        heights[at] = std::isnan(given[at]) ? heights[at] : given[at] + spline.depth;
    limitClimb(course, heights, heights.front() >= heights.back(), -grade);
    for (double& height : heights)
        height -= spline.depth;
    return heights;
}

/// Of a ridge's crest or a valley's bed.
Levels landformAlong(SplineLayer spline, const Course& course, Levels ground) {
    std::vector<SplinePoint> given = spline.givenPoints();
    const bool isValley = spline.type == SplineLayer::Type::Valley;
    if (std::ranges::all_of(given, [](const SplinePoint& point) { return std::isnan(point.height); })) {
        std::ranges::for_each(ground, [&](double& height) { height += isValley ? 0 : spline.depth; });
        return isValley ? channelAlong(spline, course, ground, 0) : ground;
    }
    for (size_t at = 0; at < course.size(); ++at)
        if (SplinePoint& point = given[size_t(course[at].point)]; std::isnan(point.height))
            point.height = ground[at] + (isValley ? -spline.depth : spline.depth);
    return givenAlong(spline.through(given), course);
}

/// A valley is cut from the ground, and a ridge from the ground turned upside down.
Painter landformPainter(const Course& course, float sign, const GridShape& shape) {
    constexpr float endless = 1e12f;
    std::vector<Groove> grooves;
    for (size_t at = 1; at < course.size(); ++at) {
        const Station& from = course[at - 1];
        grooves.push_back({from.place, course[at].place - from.place, sign * float(from.bed),
                           sign * float(from.bed - course[at].bed), float(from.rise), endless,
                           float(from.half)});
    }
    return [grooves, sign, shape](const Window& window, Grid<float>& heights) {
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

/// Cuts and fills a road, river or ditch and its banks.
struct BedPainter {
    SplineLayer spline;
    Course course;
    std::vector<Course> joined;
    GridShape shape;
    double reach = 0;

    /// What the pieces near a sample ask of it.
    struct Demand {
        double distance = INFINITY; ///< To the nearest, which the next three are of.
        double level = 0;
        double half = 0;
        bool isSpared = false;
        double least = -INFINITY;
        double most = INFINITY;
    };

    Grid<Demand> demandsOver(const Window& window) const {
        Grid<Demand> demands(window.columns, window.rows);
        forSamplesNear(
            lineOf(course), reach, shape, window,
            [&](int x, int y, size_t piece, double share, double distance) {
                const Station& from = course[piece];
                const Station& to = course[piece + 1];
                const auto blended = [&](double Station::* value) {
                    // Most are the same all along, and std::lerp is slow.
                    return from.*value == to.*value ? from.*value : std::lerp(from.*value, to.*value, share);
                };
                const double half = blended(&Station::half);
                double level = blended(&Station::bed);
                if (const double tilt = blended(&Station::tilt); tilt != 0)
                    level += tilt *
                             std::clamp(cross(to.place - from.place,
                                              shape.pointAt(window.column + x, window.row + y) - from.place) /
                                            std::max(to.along - from.along, 1e-9),
                                        -half, half);
                Demand& demand = demands(x, y);
                if (distance < demand.distance - (to.endsBridge ? 1e-6 : 0) +
                                   (demand.isSpared && !to.endsBridge ? 1e-6 : 0))
                    demand = {distance, level, half, to.endsBridge, demand.least, demand.most};
                if (to.endsBridge)
                    return;
                const double bowl =
                    spline.type == SplineLayer::Type::River
                        ? 0.5 * spline.depth * std::min(distance * distance / (half * half), 1.0)
                        : 0;
                const double leeway = bowl + std::max(distance - half, 0.0) * blended(&Station::rise);
                demand.least = std::max(demand.least, level - leeway);
                demand.most = std::min(demand.most, level + leeway);
            });
        for (const Course& other : joined)
            forSamplesNear(lineOf(other), widestHalfOf(other), shape, window,
                           [&](int x, int y, size_t piece, double share, double distance) {
                               demands(x, y).isSpared |=
                                   !other[piece + 1].endsBridge &&
                                   distance - 1e-6 <=
                                       std::lerp(other[piece].half, other[piece + 1].half, share);
                           });
        return demands;
    }

    void operator()(const Window& window, Grid<float>& heights) const {
        const Grid<Demand> demands = demandsOver(window);
        for (size_t at = 0; at < heights.values().size(); ++at) {
            const Demand& demand = demands.values()[at];
            if (std::isinf(demand.distance) || demand.isSpared)
                continue;
            float& height = heights.values()[at];
            const double shaped =
                spline.type != SplineLayer::Type::Road ? std::min<double>(height, demand.most)
                : demand.distance <= demand.half       ? demand.level
                : demand.least > demand.most           ? (demand.least + demand.most) / 2
                                             : std::clamp<double>(height, demand.least, demand.most);
            // On ground as steep as the bank, the bank would never end.
            height =
                float(glm::mix(shaped, double(height), glm::smoothstep(0.6 * reach, reach, demand.distance)));
        }
    }
};

} // namespace

NearestOnCourse nearestOn(const Course& course, Point point) {
    NearestOnCourse nearest;
    for (size_t at = 1; at < course.size(); ++at)
        if (const Point place = nearestOnSegment(point, course[at - 1].place, course[at].place);
            !course[at].endsBridge && glm::distance(place, point) < nearest.distance)
            nearest = {place, glm::distance(place, point), course[at].half};
    return nearest;
}

Course SplineLayer::laid(const LayerInput& input) const {
    Course stations = course();
    const Levels ground = groundAlong(stations, input);
    const Levels bed = isLandform()         ? landformAlong(*this, stations, ground)
                       : type == Type::Road ? roadAlong(*this, stations, ground, input)
                                            : channelAlong(*this, stations, ground, grade);
    for (size_t at = 0; at < stations.size(); ++at) {
        stations[at].ground = ground[at];
        stations[at].bed = bed[at];
    }
    return stations;
}

Painter SplineLayer::painter(const LayerInput& input) const {
    const Course stations = laid(input);
    if (isLandform())
        return landformPainter(stations, type == Type::Ridge ? -1 : 1, input.shape);
    double deepest = 0;
    for (size_t at = 1; at < stations.size(); ++at)
        for (const Station* end : {&stations[at - 1], &stations[at]})
            deepest = std::max(deepest, stations[at].endsBridge ? 0 : std::abs(end->bed - end->ground));
    const double reach =
        6 * widestHalfOf(stations) + 2 * deepest / std::ranges::min(stations, {}, &Station::rise).rise;
    return BedPainter{*this, stations, roadsToJoin(*this, input), input.shape, reach};
}

} // namespace tilth
