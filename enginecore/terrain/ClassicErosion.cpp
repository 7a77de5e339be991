
#include "terrain/ClassicErosion.h"
#include "base/Parallel.h"
#include "terrain/Drainage.h"
#include "terrain/Erosion.h"
#include "terrain/HeightStatistics.h"
#include "terrain/Voids.h"

#include <numeric>
#include <ranges>

namespace tilth {

namespace {

double totalOf(const Grid<float>& values) {
    return std::accumulate(values.values().begin(), values.values().end(), 0.0);
}
double cellAreaOf(const GridShape& shape) {
    return shape.cellWidth() * shape.cellDepth();
}

/// On a finer grid, with the same volume.
Grid<float> refined(const Grid<float>& depths, const GridShape& from, const GridShape& to) {
    Grid<float> fine = resampled(depths, from, to);
    const double volume = totalOf(fine) * cellAreaOf(to);
    const auto gain = float(volume > 0 ? totalOf(depths) * cellAreaOf(from) / volume : 1);
    for (float& depth : fine.values())
        depth *= gain;
    return fine;
}

/// Loose sediment levels out, which buries the roughness under it. Every exchange is between two samples, so
/// none is lost.
void spreadSediment(Grid<float>& heights, const Grid<float>& looseness) {
    constexpr int rounds = 24;
    Grid<float> next = heights;
    const int last = heights.columns() - 1;
    for (int round = 0; round < rounds; ++round, std::swap(heights, next))
        parallelFor(heights.rows(), [&](int y) {
            const int up = std::max(y - 1, 0);
            const int down = std::min(y + 1, heights.rows() - 1);
            const std::array rows{&heights(0, up), &heights(0, y), &heights(0, down)};
            const std::array loose{&looseness(0, up), &looseness(0, y), &looseness(0, down)};
            const auto spread = [&](int x, int west, int east) {
                const auto from = [&](int row, int column) {
                    return (loose[1][x] + loose[row][column]) * (rows[row][column] - rows[1][x]);
                };
                return rows[1][x] + 0.1f * (from(0, x) + from(2, x) + from(1, west) + from(1, east));
            };
            float* __restrict out = &next(0, y);
            for (int x = 1; x < last; ++x)
                out[x] = spread(x, x - 1, x + 1);
            out[0] = spread(0, 0, 1);
            out[last] = spread(last, last - 1, last);
        });
}

/// Braun and Willett's implicit stream power. It follows the water through lakes, so the valleys join up and
/// reach the edge.
Result<> carveValleys(Grid<float>& heights, const ErosionLayer& layer, double power, int rounds,
                      const Job& job) {
    const int columns = heights.columns();
    const std::span<float> ground = heights.values();
    std::vector<int> receiver(ground.size());
    std::vector<float> nearness(ground.size());
    for (int round = 0; round < rounds; ++round) {
        TILTH_TRY(const Flood flood, Flood::of(heights, layer.seaLevel, job));
        const std::span<const double> surface = flood.surface.values();
        std::vector<float> area(ground.size(), 1);
        for (const int at : flood.order | std::views::reverse) {
            // Chance favours no direction, where the steepest of eight would draw straight lines.
            const std::uint64_t chance = scramble(scramble(layer.seed) + std::uint64_t(at) * 64 + round / 3);
            double steepest = 0;
            receiver[at] = at;
            for (int index = 0; index < 8 && !flood.outlet[at]; ++index) {
                const int other = at + eightNeighbours[index].y * columns + eightNeighbours[index].x;
                const float near = index < 4 ? 1 : 0.7071f;
                if (const double slope =
                        (surface[at] - surface[other]) * near * double(200 + (chance >> 8 * index & 255));
                    slope > steepest) {
                    steepest = slope;
                    receiver[at] = other;
                    nearness[at] = near;
                }
            }
            if (receiver[at] != at)
                area[receiver[at]] += area[at];
        }
        for (const int at : flood.order)
            if (const float below = std::max(ground[receiver[at]], float(layer.seaLevel));
                below < ground[at]) {
                const float pull = float(power / rounds) * nearness[at] * std::sqrt(area[at] - 1);
                ground[at] = (ground[at] + pull * below) / (1 + pull);
            }
    }
    return {};
}

} // namespace

std::vector<GridShape> erosionGrids(const GridShape& terrain, const GridShape& wanted) {
    std::vector<GridShape> grids;
    for (const int cells : {128, 256, 512, 1024, mostClassicCells})
        if (const GridShape grid = terrain.thinnedTo(cells);
            grids.empty() ||
            (grid != grids.back() && grid.columns <= wanted.columns && grid.rows <= wanted.rows))
            grids.push_back(grid);
    return grids;
}

Result<ErosionMaps> erode(const ErosionLayer& layer, const Grid<float>& heights, const GridShape& shape,
                          const ErosionMaps* coarser, const Job& job, ErosionStepper stepper) {
    ErosionMaps maps{shape, Grid<float>(shape.columns, shape.rows), Grid<float>(shape.columns, shape.rows)};
    if (coarser)
        maps = {shape, refined(coarser->wear, coarser->shape, shape),
                refined(coarser->deposit, coarser->shape, shape), coarser->carriedOff};
    const std::span<float> wear = maps.wear.values();
    const std::span<float> deposit = maps.deposit.values();

    // About its own middle height, float32 keeps the smallest steps on a high plateau too.
    const HeightStatistics statistics = HeightStatistics::of(heights.values());
    const auto middle = float(statistics.range().min + statistics.range().span() / 2);
    Grid<float> ground = statistics.voids > 0 ? fillVoids(heights) : heights;
    for (size_t at = 0; at < wear.size(); ++at)
        ground.values()[at] += deposit[at] - wear[at] - middle;
    ErosionLayer shifted = layer;
    shifted.seaLevel -= middle;
    const Grid<float> before = ground;

    const int cells = std::max(shape.columns, shape.rows) - 1;
    if (cells <= 256 && layer.valleys > 0) {
        TILTH_CHECK(
            carveValleys(ground, shifted, layer.valleys * (coarser ? 0.25 : 0.55), coarser ? 4 : 9, job));
        maps.carriedOff += (totalOf(before) - totalOf(ground)) * cellAreaOf(shape);
    }
    Grid<float> looseness = ground;
    const double cell = std::sqrt(cellAreaOf(shape));
    const ErosionRates rates{.cutting = float(0.003 * layer.detail),
                             .settling = float(0.08 * layer.deposition),
                             .talusDrop = float(cell * std::tan(glm::radians(layer.talus))),
                             .sliding = float(0.04 * layer.thermal),
                             .seaLevel = float(shifted.seaLevel),
                             .seed = scramble(layer.seed),
                             .steps = cells <= 128   ? 30
                                      : cells <= 256 ? 50
                                                     : 90};
    TILTH_TRY(const double left, stepper(ground, rates, job));
    maps.carriedOff += left * cellAreaOf(shape);
    for (size_t at = 0; at < wear.size(); ++at)
        looseness.values()[at] =
            std::clamp((ground.values()[at] - looseness.values()[at] + deposit[at] / 4) / float(0.25 * cell),
                       0.0f, 1.0f);
    spreadSediment(ground, looseness);
    for (size_t at = 0; at < wear.size(); ++at) {
        const float change = ground.values()[at] - before.values()[at];
        (change < 0 ? wear : deposit)[at] += std::abs(change);
    }
    return maps;
}

} // namespace tilth
