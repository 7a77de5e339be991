#include "terrain/GroundLight.h"

#include "base/Parallel.h"
#include "base/WideLoops.h"

namespace tilth {
namespace {

/// Takes lines of heights one by one, away from the sun, and carries the top of the shadow along.
class ShadowSweep {
public:
    /// `towardsSun` is in samples along a line, metres up, and lines.
    ShadowSweep(int length, glm::dvec3 towardsSun, double metresPerUnit)
        : drop_(float(towardsSun.y / std::abs(towardsSun.z))),
          stepLength_(float(metresPerUnit / std::abs(towardsSun.z))),
          share_(float(std::abs(towardsSun.x) / std::abs(towardsSun.z))),
          shift_(towardsSun.x < 0 ? -1 : 1),
          top_(length + 2, -1e9f),
          cast_(length + 2),
          nextTop_(top_),
          nextCast_(cast_) {}

    /// Writes 0 in shadow and 255 in the sun.
    void advance(const float* heights, std::uint8_t* light) {
        const int length = int(top_.size()) - 2;
        shade(*this, length, heights, light, &nextTop_[1], &nextCast_[1]);
        nextTop_.front() = nextTop_[1] - drop_;
        nextTop_.back() = nextTop_[length] - drop_;
        top_.swap(nextTop_);
        cast_.swap(nextCast_);
    }

private:
    TILTH_WIDE_LOOPS static void shade(const ShadowSweep& sweep, int length, const float* heights,
                                       std::uint8_t* __restrict light, float* __restrict nextTop,
                                       float* __restrict nextCast) {
        const float* top = &sweep.top_[1];
        const float* cast = &sweep.cast_[1];
        for (int x = 0; x < length; ++x) {
            const float height = heights[x];
            const float shadow = top[x] + (top[x + sweep.shift_] - top[x]) * sweep.share_ - sweep.drop_;
            const float distance =
                cast[x] + (cast[x + sweep.shift_] - cast[x]) * sweep.share_ + sweep.stepLength_;
            // A shadow's edge is softer the further it falls.
            const float lit = 1 - (shadow - height) / (0.04f * distance + 0.1f * sweep.stepLength_);
            light[x] = std::uint8_t(int(255 * (lit > 0 ? (lit < 1 ? lit : 1) : 0)));
            nextTop[x] = height < shadow ? shadow : height;
            nextCast[x] = shadow > height ? distance : 0;
        }
    }

    float drop_;
    float stepLength_;
    float share_;
    int shift_;
    // With a sample of padding at each end.
    std::vector<float> top_;
    std::vector<float> cast_; // How far off the thing that casts the shadow is.
    std::vector<float> nextTop_;
    std::vector<float> nextCast_;
};

/// A strip of columns at a time is turned into lines, which keeps both sides of the turn in the cache.
void sweepColumns(const Grid<float>& heights, ShadowSweep sweep, bool eastwards, Grid<std::uint8_t>& light) {
    constexpr int strip = 16;
    const int padded = heights.rows() + 16; // Or else, at 2^n + 1 rows, all lines would share a cache set.
    Grid<float> lines(padded, strip);
    Grid<std::uint8_t> lit(padded, strip);
    for (int done = 0; done < heights.columns(); done += strip) {
        const int count = std::min(strip, heights.columns() - done);
        const int first = eastwards ? done : heights.columns() - done - count;
        float* const turned = lines.values().data();
        for (int y = 0; y < heights.rows(); ++y)
            for (int line = 0; const float height : heights.row(y).subspan(first, count))
                turned[line++ * padded + y] = height;
        for (int step = 0; step < count; ++step) {
            const int line = eastwards ? step : count - 1 - step;
            sweep.advance(&lines(0, line), &lit(0, line));
        }
        const std::uint8_t* const shaded = lit.values().data();
        for (int y = 0; y < heights.rows(); ++y)
            for (int line = 0; std::uint8_t& sample : light.row(y).subspan(first, count))
                sample = shaded[line++ * padded + y];
    }
}

Grid<std::uint8_t> sunSeen(const Grid<float>& heights, const GridShape& shape, glm::dvec3 sun) {
    Grid<std::uint8_t> light(shape.columns, shape.rows, sun.y > 0 ? 255 : 0);
    const double level = std::hypot(sun.x, sun.z);
    if (sun.y <= 0 || level < 1e-3)
        return light;
    const glm::dvec3 inCells = sun / glm::dvec3(shape.cellWidth(), 1, shape.cellDepth());
    if (std::abs(inCells.z) < std::abs(inCells.x)) {
        sweepColumns(heights, {shape.rows, {inCells.z, inCells.y, inCells.x}, level}, sun.x < 0, light);
        return light;
    }
    ShadowSweep sweep(shape.columns, inCells, level);
    for (int step = 0; step < shape.rows; ++step) {
        const int row = sun.z < 0 ? step : shape.rows - 1 - step;
        sweep.advance(&heights(0, row), &light(0, row));
    }
    return light;
}

/// For one row: the share of the sky that the horizon leaves, from eight directions and a few distances.
TILTH_WIDE_LOOPS void findSky(const Grid<float>& heights, const GridShape& shape, int row,
                              std::span<glm::u8vec2> light) {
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
            for (int x = std::abs(step.x); x < columns - std::abs(step.x); ++x) {
                const float hollow = (ahead[x + step.x] + behind[x - step.x] - 2 * here[x]) * perMetre;
                bend[x] += hollow > 0 ? hollow : 0;
            }
        }
        for (int x = 0; x < columns; ++x)
            sky[x] -= 0.25f * bend[x] / (0.5f + bend[x]);
    }
    for (int x = 0; x < columns; ++x)
        light[x] = {0, int(sky[x] * 255)};
}

} // namespace

Result<GroundLight> GroundLight::of(const Ground& ground, glm::dvec3 towardsSun,
                                    std::optional<double> seaLevel, const Job& job) {
    constexpr int mostCells = 2048;
    const GridShape& full = ground.shape();
    const GridShape shape = full.thinnedTo(mostCells);
    const bool thinned = shape != full;
    Grid<float> heights(shape.columns, shape.rows);
    TILTH_CHECK(parallelFor(shape.rows, job, [&](int row) {
        for (int column = 0; thinned && column < shape.columns; ++column)
            heights(column, row) = float(ground.heightNear(shape.pointAt(column, row)));
        for (int column = 0; !thinned && column < shape.columns; column += Heights::tileSide)
            std::copy_n(ground.filled().run(column, row), std::min(Heights::tileSide, shape.columns - column),
                        &heights(column, row));
        for (float& height : seaLevel ? heights.row(row) : std::span<float>())
            height = std::max(height, float(*seaLevel));
    }));

    // The sweep cannot be shared out, so it is one task beside the rows of the sky.
    Grid<std::uint8_t> sun;
    GroundLight light{shape, {shape.columns, shape.rows}};
    TILTH_CHECK(parallelFor(shape.rows + 1, job, [&](int task) {
        if (task == 0)
            sun = sunSeen(heights, shape, towardsSun);
        else
            findSky(heights, shape, task - 1, light.sunAndSky.row(task - 1));
    }));
    parallelFor(shape.rows, [&](int row) {
        std::ranges::transform(sun.row(row), light.sunAndSky.row(row), light.sunAndSky.row(row).begin(),
                               [](std::uint8_t lit, glm::u8vec2 both) { return glm::u8vec2(lit, both.y); });
    });
    return light;
}

} // namespace tilth
