#include "terrain/GroundLight.h"

#include "base/Parallel.h"

namespace tilth {
namespace {

using SunAndSky = Grid<glm::u8vec2>;

Grid<float> transposed(const Grid<float>& grid) {
    constexpr int block = 32; // So that both sides stay in the cache.
    Grid<float> turned(grid.rows(), grid.columns());
    parallelFor((grid.columns() + block - 1) / block, [&](int strip) {
        for (int y = 0; y < grid.rows(); ++y)
            for (int x = strip * block; x < std::min((strip + 1) * block, grid.columns()); ++x)
                turned(y, x) = grid(x, y);
    });
    return turned;
}

/// Sweeps row by row away from the sun, carrying the top of the shadow along. `towardsSun` is in columns,
/// metres up and rows. Gives 0 in shadow and 1 in the sun.
Grid<float> sweepShadows(Grid<float> heights, glm::dvec3 towardsSun, double metresPerUnit) {
    const int columns = heights.columns();
    const double rowsPerUnit = std::abs(towardsSun.z);
    const auto drop = float(towardsSun.y / rowsPerUnit);
    const auto stepLength = float(metresPerUnit / rowsPerUnit);
    const int shift = towardsSun.x < 0 ? -1 : 1;
    const auto share = float(std::abs(towardsSun.x) / rowsPerUnit);
    // With a sample of padding at each end.
    std::vector<float> top(columns + 2, -1e9f);
    std::vector<float> cast(columns + 2); // How far off the thing that casts the shadow is.
    std::vector<float> nextTop = top;
    std::vector<float> nextCast = cast;
    for (int step = 0; step < heights.rows(); ++step) {
        float* row = heights.row(towardsSun.z < 0 ? step : heights.rows() - 1 - step).data();
        for (int x = 0; x < columns; ++x) {
            const float height = row[x];
            const float shadow = top[x + 1] + (top[x + 1 + shift] - top[x + 1]) * share - drop;
            const float distance = cast[x + 1] + (cast[x + 1 + shift] - cast[x + 1]) * share + stepLength;
            // A shadow's edge is softer the further it falls.
            row[x] = std::clamp(1 - (shadow - height) / (0.04f * distance + 0.1f * stepLength), 0.0f, 1.0f);
            nextTop[x + 1] = std::max(height, shadow);
            nextCast[x + 1] = shadow > height ? distance : 0;
        }
        nextTop.front() = nextTop[1] - drop;
        nextTop.back() = nextTop[columns] - drop;
        top.swap(nextTop);
        cast.swap(nextCast);
    }
    return heights;
}

Grid<float> sunSeen(const Grid<float>& heights, const GridShape& shape, glm::dvec3 sun) {
    const double level = std::hypot(sun.x, sun.z);
    if (sun.y <= 0 || level < 1e-3)
        return {shape.columns, shape.rows, sun.y > 0 ? 1.0f : 0.0f};
    const glm::dvec3 inCells = sun / glm::dvec3(shape.cellWidth(), 1, shape.cellDepth());
    if (std::abs(inCells.z) >= std::abs(inCells.x))
        return sweepShadows(heights, inCells, level);
    return transposed(sweepShadows(transposed(heights), {inCells.z, inCells.y, inCells.x}, level));
}

/// For one row: the share of the sky that the horizon leaves, from eight directions and a few distances.
std::vector<float> skySeen(const Grid<float>& heights, const GridShape& shape, int row) {
    constexpr std::array<glm::ivec2, 4> directions{{{1, 0}, {1, 1}, {0, 1}, {-1, 1}}};
    const int columns = heights.columns();
    const float* here = heights.row(row).data();
    std::vector<float> sky(columns, 1);
    std::vector<float> bend(columns);
    for (const glm::ivec2 direction : directions) {
        std::ranges::fill(bend, 0.0f);
        for (const int reach : {3, 12, 45}) {
            const glm::ivec2 step = direction * reach;
            if (row < step.y || row + step.y >= heights.rows())
                continue;
            // The mean of the two opposite horizons, so that an even slope counts as open.
            const auto perMetre =
                float(0.5 / std::hypot(step.x * shape.cellWidth(), step.y * shape.cellDepth()));
            const float* ahead = heights.row(row + step.y).data();
            const float* behind = heights.row(row - step.y).data();
            for (int x = std::abs(step.x); x < columns - std::abs(step.x); ++x)
                bend[x] += std::max((ahead[x + step.x] + behind[x - step.x] - 2 * here[x]) * perMetre, 0.0f);
        }
        for (int x = 0; x < columns; ++x)
            sky[x] -= 0.25f * bend[x] / (0.5f + bend[x]);
    }
    return sky;
}

} // namespace

GroundLight GroundLight::of(const Ground& ground, glm::dvec3 towardsSun, std::optional<double> seaLevel) {
    constexpr int mostCells = 2048;
    const GridShape& full = ground.shape();
    const GridShape shape = full.thinnedTo(mostCells);
    const bool thinned = shape != full;
    Grid<float> heights =
        !thinned ? ground.filled().read(full.whole()) : Grid<float>(shape.columns, shape.rows);
    parallelFor(shape.rows, [&](int row) {
        for (int column = 0; thinned && column < shape.columns; ++column)
            heights(column, row) = float(ground.heightNear(shape.pointAt(column, row)));
        for (float& height : seaLevel ? heights.row(row) : std::span<float>())
            height = std::max(height, float(*seaLevel));
    });

    const Grid<float> sun = sunSeen(heights, shape, towardsSun);
    GroundLight light{shape, SunAndSky(shape.columns, shape.rows)};
    parallelFor(shape.rows, [&](int row) {
        const std::vector<float> sky = skySeen(heights, shape, row);
        for (int column = 0; column < shape.columns; ++column)
            light.sunAndSky(column, row) = {sun(column, row) * 255, sky[column] * 255};
    });
    return light;
}

} // namespace tilth
