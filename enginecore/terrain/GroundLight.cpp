#include "terrain/GroundLight.h"

#include "base/Parallel.h"
#include "base/system/WideLoops.h"
#include <cstring>

namespace tilth {
namespace {

constexpr std::array skyReaches{3, 12, 45}; // In samples.

/// Heights with NaN for as far beyond each end of a row as the sky looks.
class FencedHeights {
public:
    explicit FencedHeights(const GridShape& shape)
        : shape_(shape), values_(std::make_unique_for_overwrite<Floats>(stride() * shape.rows + fence)) {
        for (int index = 0; index <= shape.rows; ++index)
            std::fill_n(row(index) - fence, fence, NAN);
    }

    const GridShape& shape() const { return shape_; }
    size_t stride() const { return size_t(shape_.columns) + fence; }
    float* row(int index) const { return values_.get() + fence + stride() * index; }

private:
    using Floats = float[]; // NOLINT(modernize-avoid-c-arrays): a vector would clear them first.
    static constexpr int fence = skyReaches.back();
    GridShape shape_;
    std::unique_ptr<Floats> values_;
};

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

/// Turns a square of 16-byte rows in registers, by shuffling its halves together again and again.
template <class T, size_t... Lane>
void turnSquare(const T* from, size_t fromStride, T* to, size_t toStride,
                std::index_sequence<Lane...> /*lanes*/) {
    using Row [[gnu::vector_size(16)]] = T;
    constexpr size_t side = sizeof...(Lane);
    struct Square {
        Row rows[side]; // NOLINT(modernize-avoid-c-arrays): as a template's argument, Row would be a plain T.
    } square;
    (std::memcpy(&square.rows[Lane], from + Lane * fromStride, sizeof(Row)), ...);
    const auto shuffled = [&](size_t row) {
        const Row upper = square.rows[row / 2];
        const Row lower = square.rows[(row + side) / 2];
        return row % 2 == 0 ? __builtin_shufflevector(upper, lower, (Lane / 2 + Lane % 2 * side)...)
                            : __builtin_shufflevector(upper, lower, ((Lane + side) / 2 + Lane % 2 * side)...);
    };
    for (size_t done = 1; done < side; done *= 2)
        square = {{shuffled(Lane)...}};
    (std::memcpy(to + Lane * toStride, &square.rows[Lane], sizeof(Row)), ...);
}

/// Rows become columns.
template <class T>
void transpose(const T* from, size_t fromStride, glm::ivec2 size, T* to, size_t toStride) {
    constexpr int side = 16 / sizeof(T);
    const glm::ivec2 inSquares = size / side * side;
    for (int y = 0; y < inSquares.y; y += side)
        for (int x = 0; x < inSquares.x; x += side)
            turnSquare(from + y * fromStride + x, fromStride, to + x * toStride + y, toStride,
                       std::make_index_sequence<side>());
    for (int y = inSquares.x == size.x ? inSquares.y : 0; y < size.y; ++y)
        for (int x = y < inSquares.y ? inSquares.x : 0; x < size.x; ++x)
            to[x * toStride + y] = from[y * fromStride + x];
}

/// A strip of columns at a time is turned into lines, which keeps both sides of the turn in the cache.
void sweepColumns(const FencedHeights& heights, ShadowSweep sweep, bool eastwards,
                  Grid<std::uint8_t>& light) {
    constexpr int strip = 32;
    const int padded = light.rows() + 16; // Or else, at 2^n + 1 rows, all lines would share a cache set.
    Grid<float> lines(padded, strip);
    Grid<std::uint8_t> lit(padded, strip);
    for (int done = 0; done < light.columns(); done += strip) {
        const int count = std::min(strip, light.columns() - done);
        const int first = eastwards ? done : light.columns() - done - count;
        transpose(heights.row(0) + first, heights.stride(), {count, light.rows()}, &lines(0, 0), padded);
        for (int step = 0; step < count; ++step) {
            const int line = eastwards ? step : count - 1 - step;
            sweep.advance(&lines(0, line), &lit(0, line));
        }
        transpose(&lit(0, 0), padded, {light.rows(), count}, &light(first, 0), light.columns());
    }
}

Grid<std::uint8_t> sunSeen(const FencedHeights& heights, glm::dvec3 sun) {
    const GridShape& shape = heights.shape();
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
        sweep.advance(heights.row(row), &light(0, row));
    }
    return light;
}

/// For one row: the share of the sky that the horizon leaves, from eight directions and a few distances.
TILTH_WIDE_LOOPS void findSky(const FencedHeights& heights, int row, std::uint8_t* __restrict light) {
    constexpr std::array<glm::ivec2, 4> directions{{{1, 0}, {1, 1}, {0, 1}, {-1, 1}}};
    const GridShape shape = heights.shape();
    const float* here = heights.row(row);
    constexpr size_t reaches = skyReaches.size();
    std::array<std::ptrdiff_t, directions.size() * reaches> away{};
    std::array<float, away.size()> perMetre{};
    for (size_t look = 0; look < away.size(); ++look)
        if (const glm::ivec2 step = directions[look / reaches] * skyReaches[look % reaches];
            row >= step.y && row + step.y < shape.rows) {
            away[look] = heights.row(row + step.y) + step.x - here;
            perMetre[look] =
                float(0.5 / glm::length(glm::dvec2(step) * glm::dvec2(shape.cellWidth(), shape.cellDepth())));
        }
    for (int x = 0; x < shape.columns; ++x) {
        // The mean of the two opposite horizons, so that an even slope counts as open. So does the fence.
        const auto hollow = [&](size_t look) {
            const float rise = (here[x + away[look]] + here[x - away[look]] - 2 * here[x]) * perMetre[look];
            return rise > 0 ? rise : 0;
        };
        const auto depth = [&](size_t way) {
            const float bend = hollow(reaches * way) + hollow(reaches * way + 1) + hollow(reaches * way + 2);
            return 0.5f + (bend < 1e6f ? bend : 1e6f);
        };
        // The mean of 0.5 / depth, with a single division.
        const std::array deep{depth(0), depth(1), depth(2), depth(3)};
        const float first = deep[0] * deep[1];
        const float second = deep[2] * deep[3];
        const float open =
            0.125f * ((deep[0] + deep[1]) * second + (deep[2] + deep[3]) * first) / (first * second);
        light[x] = std::uint8_t(int(open * 255));
    }
}

TILTH_WIDE_LOOPS void takeEvery(int stride, const float* heights, int count, float lowest,
                                float* __restrict taken) {
    const auto take = [&](auto step) {
        for (int at = 0; at < count; ++at)
            taken[at] = std::max(heights[at * step], lowest);
    };
    // Only a known stride vectorises.
    if (stride == 1)
        take(std::integral_constant<int, 1>());
    else if (stride == 2)
        take(std::integral_constant<int, 2>());
    else
        take(stride);
}

TILTH_WIDE_LOOPS void interleave(const std::uint8_t* sun, const std::uint8_t* sky, int count,
                                 glm::u8vec2* __restrict both) {
    for (int x = 0; x < count; ++x) {
        both[x].x = sun[x];
        both[x].y = sky[x];
    }
}

} // namespace

Result<GroundLight> GroundLight::of(const Ground& ground, glm::dvec3 towardsSun,
                                    std::optional<double> seaLevel, const Job& job) {
    constexpr int mostCells = 2048;
    const GridShape& full = ground.shape();
    const GridShape shape = full.thinnedTo(mostCells);

    const glm::ivec2 stride((full.columns - 1) / (shape.columns - 1), (full.rows - 1) / (shape.rows - 1));
    const bool liesOnSamples =
        stride * glm::ivec2(shape.columns - 1, shape.rows - 1) == glm::ivec2(full.columns - 1, full.rows - 1);
    const FencedHeights heights(shape);
    const auto lowest = float(seaLevel.value_or(-INFINITY));
    TILTH_CHECK(parallelFor(shape.rows, job, [&](int row) {
        const std::span line(heights.row(row), size_t(shape.columns));
        if (!liesOnSamples)
            for (int column = 0; column < shape.columns; ++column)
                line[column] = std::max(float(ground.heightNear(shape.pointAt(column, row))), lowest);
        else
            for (int column = 0; column < shape.columns;) {
                const int first = column * stride.x;
                const float* run = ground.filled().run(first, row * stride.y);
                const int inTile = (Heights::tileSide - 1 - first % Heights::tileSide) / stride.x + 1;
                const int count = std::min(inTile, shape.columns - column);
                takeEvery(stride.x, run, count, lowest, &line[column]);
                column += count;
            }
    }));

    // The sweep cannot be shared out, so it is one task beside the rows of the sky.
    Grid<std::uint8_t> sun;
    Grid<std::uint8_t> sky(shape.columns, shape.rows);
    TILTH_CHECK(parallelFor(shape.rows + 1, job, [&](int task) {
        if (task == 0)
            sun = sunSeen(heights, towardsSun);
        else
            findSky(heights, task - 1, &sky(0, task - 1));
    }));
    GroundLight light{shape, {shape.columns, shape.rows}};
    interleave(&sun(0, 0), &sky(0, 0), shape.columns * shape.rows, &light.sunAndSky(0, 0));
    return light;
}

} // namespace tilth
