#include "sensors/Coverage.h"

#include "base/Parallel.h"
#include "geo/Integrals.h"

#include <algorithm>
#include <numeric>

namespace tilth {

void forEachCell(const RegionIndex& field, const Voronoi& voronoi,
                 const std::function<void(int, ClippedCell&)>& visit) {
    constexpr int cellsPerTask = 1024;
    const int count = int(voronoi.sites().size());
    parallelFor((count + cellsPerTask - 1) / cellsPerTask, [&](int task) {
        ClippedCell cell(field);
        for (int site = task * cellsPerTask; site < std::min(count, (task + 1) * cellsPerTask); ++site) {
            cell.load(voronoi, site);
            visit(site, cell);
        }
    });
}

std::vector<Gap> cellGaps(const RegionIndex& field, const Voronoi& voronoi) {
    std::vector<Gap> gaps(voronoi.sites().size());
    forEachCell(field, voronoi, [&](int site, ClippedCell& cell) {
        const Point sensor = voronoi.sites()[site];
        Point farthest = sensor;
        for (const Point corner : cell.corners())
            if (squaredLength(corner - sensor) > squaredLength(farthest - sensor))
                farthest = corner;
        gaps[site] = {glm::distance(farthest, sensor), farthest, site};
    });
    return gaps;
}

Coverage measureCoverage(const RegionIndex& field, const Voronoi& voronoi, double radius) {
    const Gap largest = std::ranges::max(cellGaps(field, voronoi), {}, &Gap::distance);
    if (radius <= 0)
        return {0, largest};
    if (largest.distance <= radius * (1 + 1e-12))
        return {100, largest};

    // A point is covered exactly when its nearest sensor covers it, so the cells' overhangs add up.
    std::vector<double> uncovered(voronoi.sites().size());
    forEachCell(field, voronoi, [&](int site, ClippedCell& cell) {
        uncovered[site] = overhangOf(cell.rings(), voronoi.sites()[site], radius).area;
    });
    const double percent =
        100 * (1 - std::accumulate(uncovered.begin(), uncovered.end(), 0.0) / field.area());
    return {std::clamp(percent, 0.0, std::nextafter(100.0, 0.0)), largest};
}

Coverage measureCoverage(const RegionIndex& field, std::span<const Point> sensors, double radius) {
    return measureCoverage(field, Voronoi(sensors), radius);
}

std::string formatCoverage(double percent) {
    if (percent == 100)
        return "100%";
    return percent < 99.9 ? fmt::format("{:.1f}%", percent)
                          : fmt::format("{:.2f}%", std::min(percent, 99.99));
}

} // namespace tilth
