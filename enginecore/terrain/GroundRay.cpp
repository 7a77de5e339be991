#include "base/system/WideLoops.h"
#include "terrain/Ground.h"
#include <bit>
#include <cstring>

namespace tilth {
namespace {

using Four = float __attribute__((vector_size(16)));
using FourFlags = int __attribute__((vector_size(16)));

Four lesser(Four a, Four b) {
    return a < b ? a : b;
}

Four greater(Four a, Four b) {
    return a > b ? a : b;
}

Four fourAt(const void* floats) {
    Four four;
    std::memcpy(&four, floats, sizeof four);
    return four;
}

/// The heights of 4 x 4 blocks, by row. No height lies within those of one beyond the grid.
struct Sixteen {
    std::array<Four, 4> low;
    std::array<Four, 4> high;
};

/// That of the tile which holds a column.
template <class T>
int rowLengthAt(const TiledGrid<T>& grid, int column) {
    return std::min(grid.tileSide, grid.columns() - (column & -grid.tileSide));
}

/// As a function of its own, the compiler would drop it for having no effect.
template <class T>
[[gnu::always_inline]] inline void prefetch(const TiledGrid<T>& grid, glm::ivec2 first, int rows) {
    const T* corner = grid.run(first.x, first.y);
    const std::ptrdiff_t stride = rowLengthAt(grid, first.x);
    rows = std::min({rows, grid.rows() - first.y, grid.tileSide - first.y % grid.tileSide});
    for (int row = 0; row < rows; ++row)
        __builtin_prefetch(corner + row * stride);
}

/// Follows a ray down the min/max quadtree, two levels at a time and nearest block first. It works in grid
/// space, where x counts columns and z counts rows; distances along the ray are the same as in the world.
///
/// Blocks are tested in float32, with margins beyond its rounding, so a block is at worst entered in vain.
/// Only the triangles, in double precision, decide the result.
class GroundTrace {
public:
    GroundTrace(const Ground& ground, const Ray& world) : ground_(ground) {
        const GridShape& shape = ground.shape();
        const glm::dvec2 start = shape.sampleAt(toMap(world.origin));
        ray_ = {{start.x, world.origin.y, start.y},
                world.direction / glm::dvec3(shape.cellWidth(), 1, shape.cellDepth())};
        // A huge finite value stands in for 1 / 0, so that products with 0 are not NaN.
        inverse_ = glm::clamp(1.0 / ray_.direction, -1e30, 1e30);
        mirror_ = (inverse_.x < 0 ? 0b0011 : 0) | (inverse_.z < 0 ? 0b1100 : 0);
    }

    std::optional<double> run() const {
        const int top = ground_.pyramid().topLevel();
        const HeightSpan span = ground_.pyramid().blocks(top)(0, 0);
        constexpr double slack = 1e-7;
        const glm::dvec3 low = glm::dvec3(0, span.low, 0) - slack;
        const glm::dvec3 high =
            glm::dvec3(ground_.shape().columns - 1, span.high, ground_.shape().rows - 1) + slack;
        const glm::dvec3 enter = glm::min((low - ray_.origin) * inverse_, (high - ray_.origin) * inverse_);
        const glm::dvec3 leave = glm::max((low - ray_.origin) * inverse_, (high - ray_.origin) * inverse_);
        const double from = std::max({enter.x, enter.y, enter.z, 0.0});
        const double to = std::min({leave.x, leave.y, leave.z});
        const double distance = from <= to ? hitWithin((top - 1) & ~1, {0, 0}, from, to) : miss;
        return distance == miss ? std::nullopt : std::optional(distance);
    }

private:
    static constexpr double miss = INFINITY; // An optional would be returned through memory.

    /// Among the 4 x 4 blocks of a level from `first` on, over which the ray is between `from` and `to`.
    TILTH_WIDE_LOOPS double hitWithin(int level, glm::ivec2 first, double from, double to) const {
        const Sixteen spans = level == 0 ? cellsFrom(first) : blocksFrom(level, first);
        const glm::dvec3 start = ray_.at(from);
        const auto length = float(to - from);
        const auto side = float(1 << level);
        const auto stretches = [&](double offset, double inverse) {
            constexpr float margin = 2e-5f;
            const Four near = ((Four{0, 1, 2, 3} - margin) * side + float(offset)) * float(inverse);
            const Four far = ((Four{1, 2, 3, 4} + margin) * side + float(offset)) * float(inverse);
            return std::pair(greater(lesser(near, far), Four{}), lesser(greater(near, far), Four{} + length));
        };
        const auto [entersColumn, leavesColumn] = stretches((first.x << level) - start.x, inverse_.x);
        const auto [entersRow, leavesRow] = stretches((first.y << level) - start.z, inverse_.z);

        const auto height = float(start.y);
        const auto climb = float(ray_.direction.y);
        const float margin = 1e-6f * (1 + std::abs(height) + std::abs(climb * length));
        // A bit for each block that may be hit, placed so that the lowest is the first that the ray meets.
        const FourFlags bits = (mirror_ & 1) != 0 ? FourFlags{8, 4, 2, 1} : FourFlags{1, 2, 4, 8};
        FourFlags flags{};
        for (int row = 0; row < 4; ++row) {
            const Four enters = greater(entersColumn, Four{} + entersRow[row]);
            const Four leaves = lesser(leavesColumn, Four{} + leavesRow[row]);
            const Four before = height + climb * enters;
            const Four after = height + climb * leaves;
            flags |= (enters <= leaves) & (lesser(before, after) - margin <= spans.high[row]) &
                     (greater(before, after) + margin >= spans.low[row]) &
                     (bits << ((4 * row) ^ (mirror_ & 0b1100)));
        }
        const auto met = unsigned(flags[0] | flags[1] | flags[2] | flags[3]);
        // The two finest levels are seldom in the cache, so the next block is fetched while one is searched.
        for (unsigned left = level == 2 || level == 4 ? met : 0; left != 0; left &= left - 1) {
            const int index = std::countr_zero(left) ^ mirror_;
            const glm::ivec2 below = (first + glm::ivec2(index & 3, index >> 2)) * 4;
            if (level == 2)
                prefetch(ground_.filled(), below, 5);
            else
                prefetch(ground_.pyramid().blocks(2), below, 4);
        }
        for (unsigned left = met; left != 0; left &= left - 1) {
            const int index = std::countr_zero(left) ^ mirror_;
            const glm::ivec2 step(index & 3, index >> 2);
            const double padding = 1e-6 * length;
            const double distance =
                level == 0 ? hitCell(first + step)
                           : hitWithin(level - 2, (first + step) * 4,
                                       from + std::max(entersColumn[step.x], entersRow[step.y]) - padding,
                                       from + std::min(leavesColumn[step.x], leavesRow[step.y]) + padding);
            if (distance != miss)
                return distance;
        }
        return miss;
    }

    Sixteen blocksFrom(int level, glm::ivec2 first) const {
        const TiledGrid<HeightSpan>& blocks = ground_.pyramid().blocks(level);
        const int columns = blocks.columns() - first.x;
        // They lie in one tile. Only at the grid's edge is a copy needed.
        const HeightSpan* corner = blocks.run(first.x, first.y);
        const std::ptrdiff_t stride = rowLengthAt(blocks, first.x);
        const int rows = blocks.rows() - first.y;
        if (columns >= 4 && rows >= 4)
            return spansAt(corner, stride);
        std::array<HeightSpan, 16> padded;
        for (int row = 0; row < std::min(rows, 4); ++row)
            std::copy_n(corner + row * stride, std::min(columns, 4), &padded[4 * row]);
        return spansAt(padded.data(), 4);
    }

    static Sixteen spansAt(const HeightSpan* corner, std::ptrdiff_t stride) {
        Sixteen spans;
        for (int row = 0; row < 4; ++row) {
            const Four west = fourAt(corner + row * stride);
            const Four east = fourAt(corner + row * stride + 2);
            spans.low[row] = __builtin_shufflevector(west, east, 0, 2, 4, 6);
            spans.high[row] = __builtin_shufflevector(west, east, 1, 3, 5, 7);
        }
        return spans;
    }

    Sixteen cellsFrom(glm::ivec2 first) const {
        const Heights& heights = ground_.filled();
        const glm::ivec2 cells = glm::ivec2(heights.columns(), heights.rows()) - 1 - first;
        const float* corner = heights.run(first.x, first.y);
        std::ptrdiff_t stride = rowLengthAt(heights, first.x);
        const glm::ivec2 inTile = first % Heights::tileSide;
        std::array<float, 25> gathered;
        if (std::min(cells.x, cells.y) < 4 || std::max(inTile.x, inTile.y) + 4 >= Heights::tileSide) {
            // NaN stands for samples beyond the edge, and fails every comparison.
            for (int y = 0; y < 5; ++y)
                for (int x = 0; x < 5; ++x)
                    gathered[5 * y + x] =
                        x <= cells.x && y <= cells.y ? heights(first.x + x, first.y + y) : NAN;
            corner = gathered.data();
            stride = 5;
        }
        Sixteen spans;
        for (int row = 0; row < 4; ++row) {
            const float* north = corner + row * stride;
            const float* south = north + stride;
            // The south-east corner comes last, so that its NaN is what is kept.
            spans.low[row] =
                lesser(lesser(fourAt(north), fourAt(north + 1)), lesser(fourAt(south), fourAt(south + 1)));
            spans.high[row] =
                greater(greater(fourAt(north), fourAt(north + 1)), greater(fourAt(south), fourAt(south + 1)));
        }
        return spans;
    }

    double hitCell(glm::ivec2 cell) const {
        const auto corner = [&](int east, int south) {
            return glm::dvec3(cell.x + east, ground_.surface()(cell.x + east, cell.y + south),
                              cell.y + south);
        };
        const glm::dvec3 northWest = corner(0, 0);
        const glm::dvec3 southEast = corner(1, 1);
        return std::min(hitTriangle(ray_, northWest, southEast, corner(1, 0)).value_or(miss),
                        hitTriangle(ray_, northWest, corner(0, 1), southEast).value_or(miss));
    }

    const Ground& ground_;
    Ray ray_;
    glm::dvec3 inverse_{};
    int mirror_; // Turns a block's number among sixteen into its turn, and back.
};

} // namespace

std::optional<double> Ground::hit(const Ray& ray) const {
    return GroundTrace(*this, ray).run();
}

} // namespace tilth
