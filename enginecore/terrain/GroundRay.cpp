#include "terrain/Ground.h"

namespace tilth {
namespace {

/// Follows a ray down the min/max quadtree, nearest block first. It works in grid space, where x counts
/// columns and z counts rows; distances along the ray are the same as in the world.
class GroundTrace {
public:
    GroundTrace(const Ground& ground, const Ray& world) : ground_(ground) {
        const GridShape& shape = ground.shape();
        const glm::dvec2 start = shape.sampleAt(toMap(world.origin));
        ray_ = {{start.x, world.origin.y, start.y},
                world.direction / glm::dvec3(shape.cellWidth(), 1, shape.cellDepth())};
        // A huge finite value stands in for 1 / 0, so that products with 0 are not NaN.
        for (int axis = 0; axis < 3; ++axis)
            inverse_[axis] = ray_.direction[axis] == 0 ? 1e200 : 1 / ray_.direction[axis];
        firstChild_ = {inverse_.x < 0 ? 1 : 0, inverse_.z < 0 ? 1 : 0};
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
        return from <= to ? hitBlock(top, {0, 0}, from, to) : std::nullopt;
    }

private:
    /// The ray is over this block between the distances `from` and `to`.
    std::optional<double> hitBlock(int level, glm::ivec2 block, double from, double to) const {

        if (level == 0)
            return hitCell(block);
        if (level >= HeightPyramid::finestLevel) {
            constexpr double slack = 1e-6;
            const HeightSpan span = ground_.pyramid().blocks(level)(block.x, block.y);
            const double first = ray_.origin.y + ray_.direction.y * from;
            const double last = ray_.origin.y + ray_.direction.y * to;
            if (std::min(first, last) > span.high + slack || std::max(first, last) < span.low - slack)
                return std::nullopt;
        }

        // The distances at which the ray crosses the block's two middle lines.
        const glm::ivec2 middle = (block * 2 + 1) << (level - 1);
        glm::dvec2 crossing((middle.x - ray_.origin.x) * inverse_.x, (middle.y - ray_.origin.z) * inverse_.z);
        // Where the grid ends before the middle, the ray stays in the first half.
        if (middle.x >= ground_.shape().columns - 1)
            crossing.x = std::copysign(INFINITY, inverse_.x);
        if (middle.y >= ground_.shape().rows - 1)
            crossing.y = std::copysign(INFINITY, inverse_.z);
        while (true) {
            const glm::ivec2 crossed(crossing.x <= from, crossing.y <= from);
            const double until = std::min({to, crossed.x ? to : crossing.x, crossed.y ? to : crossing.y});
            if (const auto distance = hitBlock(level - 1, block * 2 + (firstChild_ ^ crossed), from, until))
                return distance;
            if (until >= to)
                return std::nullopt;
            from = until;
        }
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
    glm::ivec2 firstChild_{};
};

} // namespace

std::optional<double> Ground::hit(const Ray& ray) const {
    return GroundTrace(*this, ray).run();
}

} // namespace tilth
