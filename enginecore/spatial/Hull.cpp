#include "spatial/Hull.h"

#include "base/Random.h"

#include <algorithm>
#include <array>
#include <set>

namespace tilth {

namespace {

// On a grid of whole numbers, no rounding can make two faces disagree about a point.
using Whole = glm::vec<3, std::int64_t>;

struct HullFace {
    std::array<size_t, 3> corners;
    Whole normal;
    std::int64_t offset;

    HullFace(const std::vector<Whole>& points, size_t a, size_t b, size_t c) : corners{a, b, c} {
        const Whole u = points[b] - points[a];
        const Whole v = points[c] - points[a];
        normal = {u.y * v.z - u.z * v.y, u.z * v.x - u.x * v.z, u.x * v.y - u.y * v.x};
        offset = normal.x * points[a].x + normal.y * points[a].y + normal.z * points[a].z;
    }
    std::int64_t heightOf(Whole point) const {
        return normal.x * point.x + normal.y * point.y + normal.z * point.z - offset;
    }
};

} // namespace

ConvexHull ConvexHull::of(const std::vector<glm::dvec3>& points) {
    double reach = 1e-30;
    for (const glm::dvec3& point : points)
        reach = std::max(reach, glm::distance(point, points[0]));
    const double unit = reach / (1 << 17);
    std::vector<Whole> grid(points.size());
    std::ranges::transform(points, grid.begin(), [&](const glm::dvec3& point) {
        return Whole(glm::round((point - points[0]) / unit));
    });
    const auto firstWhere = [&](auto holds) {
        size_t index = 0;
        while (index < grid.size() && !holds(index))
            ++index;
        return index;
    };
    const size_t second = firstWhere([&](size_t index) { return grid[index] != grid[0]; });
    const size_t third = firstWhere([&](size_t index) {
        return second < grid.size() && HullFace(grid, 0, second, index).normal != Whole(0);
    });
    const size_t fourth = firstWhere([&](size_t index) {
        return third < grid.size() && HullFace(grid, 0, second, third).heightOf(grid[index]) != 0;
    });
    if (fourth == grid.size())
        return {third < grid.size() ? points : std::vector<glm::dvec3>()};

    // In a random order, most points are inside already.
    std::vector<size_t> order{fourth};
    for (Random random(1); order.size() <= grid.size();) {
        order.push_back(order.size() - 1);
        std::swap(order.back(), order[1 + random.below(int(order.size()) - 1)]);
    }
    std::vector<HullFace> faces{{grid, 0, second, third}, {grid, 0, third, second}};
    for (const size_t added : order) {
        std::set<std::pair<size_t, size_t>> rim;
        std::erase_if(faces, [&](const HullFace& face) {
            const bool isSeen = face.heightOf(grid[added]) > 0;
            for (size_t edge = 0; edge < 3 && isSeen; ++edge)
                if (rim.erase({face.corners[(edge + 1) % 3], face.corners[edge]}) == 0)
                    rim.emplace(face.corners[edge], face.corners[(edge + 1) % 3]);
            return isSeen;
        });
        for (const auto& [from, to] : rim)
            faces.emplace_back(grid, from, to, added);
    }
    ConvexHull hull;
    std::set<size_t> used;
    for (const HullFace& face : faces) {
        hull.volume += double(face.offset) * unit * unit * unit / 6;
        used.insert(face.corners.begin(), face.corners.end());
    }
    for (const size_t index : used)
        hull.corners.push_back(points[index]);
    return hull;
}

} // namespace tilth
