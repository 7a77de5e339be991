#include "terrain/Drainage.h"

#include "base/Parallel.h"
#include "terrain/LayerStack.h"
#include "terrain/Slope.h"

#include <queue>

namespace tilth {

namespace {

/// The area that drains through a sample, in m², if each shares its flow out or sends all by its steepest
/// way.
struct Catchment {
    double shared;
    double steepest;
};

/// How a sample's flow is shared among its eight neighbours. Shares that go by drop / distance² carry it
/// straight downhill, whatever the slope's direction.
struct Outflow {
    std::array<double, 8> weights{};
    double total = 0;
    glm::dvec2 carried{0};
    int steepest;

    Outflow(const Flood& flood, int at, glm::dvec2 cell) : steepest(at) {
        if (flood.outlet[at])
            return;
        const std::span<const double> surface = flood.surface.values();
        std::pair<double, int> best{0, at};
        for (int index = 0; index < 8; ++index) {
            const glm::ivec2 step = eightNeighbours[index];
            const glm::dvec2 way = glm::dvec2(step) * cell;
            const int other = at + step.y * flood.surface.columns() + step.x;
            const double drop = std::max(surface[at] - surface[other], 0.0);
            total += weights[index] = drop / squaredLength(way);
            carried += way * weights[index];
            best = std::max(best, {drop * weights[index], other});
        }
        steepest = best.second;
    }
};

} // namespace

Result<Flood> Flood::of(const Grid<float>& heights, double seaLevel, const Job& job) {
    const int columns = heights.columns();
    const int rows = heights.rows();
    Flood flood{heights.map([](float height) { return double(height); }),
                {},
                std::vector<std::uint8_t>(heights.values().size())};
    const std::span<double> surface = flood.surface.values();
    std::vector<std::uint8_t> reached(surface.size());
    using Entry = std::pair<double, int>;
    std::priority_queue<Entry, std::vector<Entry>, std::greater<>> rim;
    for (int y = 0, at = 0; y < rows; ++y)
        for (int x = 0; x < columns; ++x, ++at) {
            const bool isVoid = std::isnan(surface[at]);
            flood.outlet[at] =
                !isVoid &&
                (x == 0 || y == 0 || x == columns - 1 || y == rows - 1 || surface[at] < seaLevel ||
                 std::ranges::any_of(
                     eightNeighbours,
                     [&](glm::ivec2 step) { return std::isnan(surface[at + step.y * columns + step.x]); }));
            reached[at] = isVoid || flood.outlet[at];
            if (flood.outlet[at])
                rim.emplace(surface[at], at);
        }

    flood.order.reserve(surface.size());
    while (!rim.empty()) {
        const auto [level, at] = rim.top();
        rim.pop();
        flood.order.push_back(at);
        if (const int next = rim.empty() ? at : rim.top().second;
            next >= columns && next < columns * (rows - 1))
            for (const int near : {next - columns, next, next + columns}) {
                __builtin_prefetch(&surface[near]);
                __builtin_prefetch(&reached[near]);
            }
        if (flood.order.size() % 16384 == 0)
            TILTH_CHECK(job.proceed());
        for (int index = 0; index < 8; ++index) {
            const glm::ivec2 step = eightNeighbours[index];
            const int other = at + step.y * columns + step.x;
            if ((flood.outlet[at] &&
                 (unsigned(at % columns + step.x) >= unsigned(columns) || size_t(other) >= surface.size())) ||
                std::exchange(reached[other], 1))
                continue;
            surface[other] = std::max(surface[other], level + (index < 4 ? 1e-9 : 1.414e-9));
            rim.emplace(surface[other], other);
        }
    }
    return flood;
}

Result<Drainage> Drainage::of(const Grid<float>& heights, const GridShape& shape, const Job& job) {
    constexpr double leastSlope = 0.001;
    constexpr double streamShare = 0.002; // Of the whole ground.
    TILTH_TRY(const Flood flood, Flood::of(heights, -INFINITY, job));
    job.report(0.6);
    const glm::dvec2 cell(shape.cellWidth(), shape.cellDepth());
    const Grid<float> voids(shape.columns, shape.rows, NAN);
    Drainage maps{voids, voids, voids, voids, voids, voids};
    std::vector<Catchment> catchments(heights.values().size(), {cell.x * cell.y, cell.x * cell.y});

    // This order jumps all over the grid, so it waits mostly for memory, and does only what needs the order.
    for (size_t left = flood.order.size(); left-- > 0;) {
        constexpr size_t lookAhead = 12;
        if (const int soon = flood.order[left - std::min(left, lookAhead)]; !flood.outlet[soon])
            for (const int near : {soon - shape.columns, soon, soon + shape.columns}) {
                __builtin_prefetch(&flood.surface.values()[near]);
                __builtin_prefetch(&catchments[near]);
            }
        if (left % 16384 == 0)
            TILTH_CHECK(job.proceed());
        const int at = flood.order[left];
        const Outflow flow(flood, at, cell);
        if (flow.total == 0)
            continue;
        for (int index = 0; index < 8; ++index)
            catchments[at + eightNeighbours[index].y * shape.columns + eightNeighbours[index].x].shared +=
                catchments[at].shared * flow.weights[index] / flow.total;
        catchments[flow.steepest].steepest += catchments[at].steepest;
    }

    const double leastStream = std::max(streamShare * double(flood.order.size()), 20.0) * cell.x * cell.y;
    TILTH_CHECK(parallelFor(shape.rows, job.part(0.9, 1), [&](int y) {
        for (int x = 0, at = y * shape.columns; x < shape.columns; ++x, ++at) {
            if (std::isnan(heights(x, y)))
                continue;
            // On a peak the ways cancel, and in a channel they line up; a cell's width bounds both.
            const Outflow flow(flood, at, cell);
            const double stride =
                flow.total > 0 ? std::max(glm::length(flow.carried) / flow.total, cell.x / 2) : cell.x;
            const auto [shared, steepest] = catchments[at];
            maps.filled(x, y) =
                flood.surface(x, y) - heights(x, y) > 1e-5 ? float(flood.surface(x, y)) : heights(x, y);
            maps.lakes(x, y) = maps.filled(x, y) - heights(x, y);
            maps.area(x, y) = float(shared);
            maps.specific(x, y) = float(shared * stride / (cell.x * cell.y));
            maps.wetness(x, y) =
                float(std::log(maps.specific(x, y) /
                               std::max(glm::length(gradientAt(flood.surface, shape, x, y)), leastSlope)));
            maps.streams(x, y) = steepest >= leastStream ? float(steepest) : 0;
        }
    }));
    return maps;
}

} // namespace tilth
