#include "terrain/Drainage.h"

#include "terrain/LayerStack.h"
#include "terrain/Slope.h"

#include <queue>
#include <ranges>

namespace tilth {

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
    std::vector<double> shared(heights.values().size(), cell.x * cell.y);
    std::vector<double> steepest = shared;

    for (const int at : flood.order | std::views::reverse) {
        const int x = at % shape.columns;
        const int y = at / shape.columns;
        if (x == 0)
            TILTH_CHECK(job.proceed());
        // Shares that go by drop / distance² carry the flow straight downhill, whatever the slope's
        // direction.
        std::array<double, 8> weights{};
        double total = 0;
        glm::dvec2 carried(0);
        std::pair<double, int> best{0, at};
        for (int index = 0; index < 8 && !flood.outlet[at]; ++index) {
            const glm::ivec2 step = eightNeighbours[index];
            const glm::dvec2 way = glm::dvec2(step) * cell;
            const double drop = std::max(flood.surface(x, y) - flood.surface(x + step.x, y + step.y), 0.0);
            total += weights[index] = drop / squaredLength(way);
            carried += way * weights[index];
            best = std::max(best, {drop * weights[index], at + step.y * shape.columns + step.x});
        }
        for (int index = 0; index < 8 && total > 0; ++index)
            shared[at + eightNeighbours[index].y * shape.columns + eightNeighbours[index].x] +=
                shared[at] * weights[index] / total;
        if (total > 0)
            steepest[best.second] += steepest[at];

        // On a peak the ways cancel, and in a channel they line up; a cell's width bounds both.
        const double stride = total > 0 ? std::max(glm::length(carried) / total, cell.x / 2) : cell.x;
        maps.filled(x, y) =
            flood.surface(x, y) - heights(x, y) > 1e-5 ? float(flood.surface(x, y)) : heights(x, y);
        maps.lakes(x, y) = maps.filled(x, y) - heights(x, y);
        maps.area(x, y) = float(shared[at]);
        maps.specific(x, y) = float(shared[at] * stride / (cell.x * cell.y));
        maps.wetness(x, y) = float(std::log(
            maps.specific(x, y) / std::max(glm::length(gradientAt(flood.surface, shape, x, y)), leastSlope)));
        maps.streams(x, y) =
            steepest[at] >= std::max(streamShare * double(flood.order.size()), 20.0) * cell.x * cell.y
                ? float(steepest[at])
                : 0;
    }
    return maps;
}

} // namespace tilth
