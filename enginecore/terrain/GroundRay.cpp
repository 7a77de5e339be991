#include "terrain/Ground.h"
#include <bit>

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

/// The heights of 4 x 4 blocks, by row. No height lies within those of one beyond the grid.
struct Sixteen {
    std::array<Four, 4> low;
    std::array<Four, 4> high;
};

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
        return from <= to ? hitWithin((top - 1) & ~1, {0, 0}, from, to) : std::nullopt;
    }

private:
    /// Among the 4 x 4 blocks of a level from `first` on, over which the ray is between `from` and `to`.
    std::optional<double> hitWithin(int level, glm::ivec2 first, double from, double to) const {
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
        for (auto left = unsigned(flags[0] | flags[1] | flags[2] | flags[3]); left != 0; left &= left - 1) {
            const int index = std::countr_zero(left) ^ mirror_;
            const glm::ivec2 step(index & 3, index >> 2);
            const double padding = 1e-6 * length;
            if (const auto distance =
                    level == 0
                        ? hitCell(first + step)
                        : hitWithin(level - 2, (first + step) * 4,
                                    from + std::max(entersColumn[step.x], entersRow[step.y]) - padding,
                                    from + std::min(leavesColumn[step.x], leavesRow[step.y]) + padding))
                return distance;
        }
        return std::nullopt;
    }

    Sixteen blocksFrom(int level, glm::ivec2 first) const {
        const TiledGrid<HeightSpan>& blocks = ground_.pyramid().blocks(level);
        const int columns = blocks.columns() - first.x;
        Sixteen spans;
        for (int row = 0; row < 4; ++row) {
            std::array<HeightSpan, 4> four;
            if (first.y + row < blocks.rows() && columns >= 4)
                std::copy_n(blocks.run(first.x, first.y + row), 4, four.begin());
            else if (first.y + row < blocks.rows())
                for (int column = 0; column < columns; ++column)
                    four[column] = blocks(first.x + column, first.y + row);
            spans.low[row] = Four{four[0].low, four[1].low, four[2].low, four[3].low};
            spans.high[row] = Four{four[0].high, four[1].high, four[2].high, four[3].high};
        }
        return spans;
    }

    Sixteen cellsFrom(glm::ivec2 first) const {
        const Heights& heights = ground_.filled();
        const glm::ivec2 cells = glm::ivec2(heights.columns(), heights.rows()) - 1 - first;
        // NaN stands for samples beyond the edge, and fails every comparison.
        std::array<std::array<float, 5>, 5> samples;
        for (int y = 0; y < 5; ++y)
            if (y <= cells.y && cells.x >= 4) {
                const float* run = heights.run(first.x, first.y + y);
                samples[y] = {run[0], run[1], run[2], run[3], heights(first.x + 4, first.y + y)};
            } else {
                for (int x = 0; x < 5; ++x)
                    samples[y][x] = x <= cells.x && y <= cells.y ? heights(first.x + x, first.y + y) : NAN;
            }
        const auto four = [&](int x, int y) {
            return Four{samples[y][x], samples[y][x + 1], samples[y][x + 2], samples[y][x + 3]};
        };
        Sixteen spans;
        for (int row = 0; row < 4; ++row) {
            // The south-east corner comes last, so that its NaN is what is kept.
            spans.low[row] =
                lesser(lesser(lesser(four(0, row), four(1, row)), four(0, row + 1)), four(1, row + 1));
            spans.high[row] =
                greater(greater(greater(four(0, row), four(1, row)), four(0, row + 1)), four(1, row + 1));
        }
        return spans;
    }

    std::optional<double> hitCell(glm::ivec2 cell) const {
        const auto corner = [&](int east, int south) {
            return glm::dvec3(cell.x + east, ground_.surface()(cell.x + east, cell.y + south),
                              cell.y + south);
        };
        const glm::dvec3 northWest = corner(0, 0);
        const glm::dvec3 southEast = corner(1, 1);
        const auto first = hitTriangle(ray_, northWest, southEast, corner(1, 0));
        const auto second = hitTriangle(ray_, northWest, corner(0, 1), southEast);
        if (first && second)
            return std::min(first, second);
        return first ? first : second;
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
