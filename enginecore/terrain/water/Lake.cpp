#include "terrain/water/Lake.h"

#include "base/Text.h"
#include "terrain/Drainage.h"

#include <queue>

namespace tilth {
namespace {

struct Spill {
    glm::ivec2 sample;
    float height;
    float surface; ///< The highest that the water still has to climb.
};

/// The samples that a spring at `start` wets, in that order, until it reaches the edge, a void or the sea.
std::vector<Spill> spillsFrom(glm::ivec2 start, const Heights& ground, double seaLevel) {
    using Entry = std::tuple<float, int, int>;
    std::priority_queue<Entry, std::vector<Entry>, std::greater<>> shore;
    Grid<std::uint8_t> reached(ground.columns(), ground.rows());
    shore.emplace(ground(start.x, start.y), start.x, start.y);
    reached(start.x, start.y) = 1;
    std::vector<Spill> spills;
    for (bool hasLeft = false; !hasLeft;) {
        const auto [height, x, y] = shore.top();
        shore.pop();
        spills.push_back({{x, y}, height, height});
        hasLeft =
            x == 0 || y == 0 || x == ground.columns() - 1 || y == ground.rows() - 1 || height < seaLevel;
        for (size_t way = 0; way < eightNeighbours.size() && !hasLeft; ++way) {
            const glm::ivec2 other = glm::ivec2(x, y) + eightNeighbours[way];
            hasLeft = std::isnan(ground(other.x, other.y));
            if (!hasLeft && !std::exchange(reached(other.x, other.y), 1))
                shore.emplace(ground(other.x, other.y), other.x, other.y);
        }
    }
    for (size_t index = spills.size() - 1; index > 0; --index)
        spills[index - 1].surface = std::max(spills[index - 1].height, spills[index].surface);
    return spills;
}

/// The lowest spill of the first pond that is more than a puddle, or else of the largest. Null if none lies
/// under `level`.
const Spill* floorAmong(const std::vector<Spill>& spills, float level) {
    constexpr std::ptrdiff_t largestPuddle = 40; // Samples.
    const Spill* floor = nullptr;
    std::ptrdiff_t largest = 0;
    for (auto first = spills.begin(); first != spills.end() && largest <= largestPuddle;) {
        const float surface = first->surface;
        const auto end =
            std::find_if(first, spills.end(), [&](const Spill& spill) { return spill.surface < surface; });
        const auto isWet = [&](const Spill& spill) { return spill.height < std::min(surface, level); };
        if (const std::ptrdiff_t wet = std::count_if(first, end, isWet); wet > largest) {
            largest = wet;
            floor = &*std::find_if(first, end, isWet);
        }
        first = end;
    }
    return floor;
}

} // namespace

const Kind& Lake::kind() {
    static const Kind table = makeKind<Lake>(
        "lake", "Lake", "Fills the basin at a place with water, and nothing else.",
        {parameter(
             "east", &Lake::east,
             {.label = "East", .help = "Of a place in the basin.", .unit = "m", .slider = {-1000, 1000}}),
         parameter(
             "north", &Lake::north,
             {.label = "North", .help = "Of a place in the basin.", .unit = "m", .slider = {-1000, 1000}}),
         parameter(
             "level", &Lake::level,
             {.label = "Level", .help = "Of its surface, in metres. With none, it is full to its outlet."}),
         parameter("hidden", &Lake::hidden, {.label = "Hidden", .help = "The basin is dry."})});
    return table;
}

Result<> Lake::check() const {
    if (!trim(level).empty() && std::abs(parseNumber(level).value_or(INFINITY)) > 1e6)
        return fail("level: '{:.40}' is not a height in metres", level);
    return {};
}

Basin Basin::of(const Lake& lake, const Heights& ground, const GridShape& shape, double seaLevel) {
    const Point place(lake.east, lake.north);
    if (!shape.extent().contains(place))
        return {};
    const glm::ivec2 start = glm::round(shape.sampleAt(place));
    if (std::isnan(ground(start.x, start.y)))
        return {};
    const auto wanted = float(parseNumber(lake.level).value_or(INFINITY));
    const std::vector<Spill> spills = spillsFrom(start, ground, seaLevel);
    const Spill* floor = floorAmong(spills, wanted);
    if (!floor)
        return {};

    // Below its outlet a basin touches neither the edge nor a void, so each of its samples has all
    // neighbours.
    Basin basin{std::min(wanted, floor->surface), floor->surface, {floor->sample}};
    Grid<std::uint8_t> wet(shape.columns, shape.rows);
    wet(floor->sample.x, floor->sample.y) = 1;
    for (size_t index = 0; index < basin.samples.size(); ++index)
        for (const glm::ivec2 step : eightNeighbours)
            if (const glm::ivec2 other = basin.samples[index] + step;
                ground(other.x, other.y) < basin.level && !std::exchange(wet(other.x, other.y), 1))
                basin.samples.push_back(other);
    return basin;
}

} // namespace tilth
