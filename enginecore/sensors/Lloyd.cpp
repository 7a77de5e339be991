#include "sensors/Lloyd.h"

#include "geo/Integrals.h"
#include "geo/Rasterise.h"
#include "sensors/Coverage.h"

#include <algorithm>

namespace tilth {

Lloyd::Lloyd(const PlanProblem& problem, int count) : problem_(problem) {
    if (!problem.weight)
        return;
    const Extent extent = problem.field.extent();
    const double step = std::sqrt(problem.field.area() / std::clamp(100.0 * count, 3e4, 2e6));
    const glm::ivec2 size(glm::clamp(extent.size() / step, 1.0, 1e5));
    const PixelFrame frame{extent, size.x, size.y};
    std::vector<double> known;
    forEachSpan(frame, problem.field.region(), [&](int row, int first, int end) {
        for (int column = first; column < end; ++column) {
            samples_.push_back({frame.centreOf(column, row), problem.weight(frame.centreOf(column, row))});
            if (!std::isnan(samples_.back().density))
                known.push_back(samples_.back().density);
        }
    });
    std::ranges::sort(known);
    const auto percentile = [&](size_t rank) {
        return known.empty() ? 0 : known[(known.size() - 1) * rank / 100];
    };
    const Range usual{percentile(2), percentile(98)}; // Yield monitors give wild values now and then.
    // Sensors settle as densely as the root of the density: four times as many at the top as at the bottom.
    for (WeightSample& sample : samples_) {
        const double value = std::isnan(sample.density) ? percentile(50) : sample.density;
        const double share = usual.span() > 0 ? std::clamp((value - usual.min) / usual.span(), 0.0, 1.0) : 0;
        sample.density = (1 + 3 * share) * (1 + 3 * share);
    }
}

Sites Lloyd::scatter(int count, Random& random) const {
    Sites sites = problem_.kept;
    while (std::ssize(sites) < count) {
        if (samples_.empty()) {
            sites.push_back(randomAllowedPoint(problem_, random));
        } else if (const WeightSample& sample = samples_[random.below(int(samples_.size()))];
                   4 * random.unit() < std::sqrt(sample.density)) {
            const Point nudge = Point{random.unit(), random.unit()} * (0.01 * typicalRadius(problem_, count));
            sites.push_back(problem_.allowed.nearestInside(sample.place + nudge));
        }
    }
    return sites;
}

Sites Lloyd::centroids(const Sites& sites) const {
    const Voronoi voronoi(sites);
    Sites centres = sites;
    if (samples_.empty()) {
        forEachCell(problem_.field, voronoi, [&](int site, ClippedCell& cell) {
            if (const Mass mass = massOf(cell.rings()); mass.area > 0)
                centres[site] = mass.centroid;
        });
        return centres;
    }
    std::vector<glm::dvec3> sums(sites.size());
    int nearest = 0;
    for (const auto& [place, density] : samples_) {
        nearest = voronoi.nearest(place, nearest);
        sums[nearest] += glm::dvec3(place, 1) * density;
    }
    for (size_t site = 0; site < sites.size(); ++site)
        if (sums[site].z > 0)
            centres[site] = Point(sums[site]) / sums[site].z;
    return centres;
}

Sites Lloyd::relax(Sites sites, int mostSteps, const Job& job, const PlanWatcher& watch) const {
    const double settled = 2e-4 * typicalRadius(problem_, sites.size());
    double largestMove = INFINITY;
    for (int step = 0; step < mostSteps && largestMove > settled && !job.stopped(); ++step) {
        if (watch)
            watch(sites);
        const Sites centres = centroids(sites);
        // Going half as far again settles in about half the steps; the last ones land on the centroids.
        const double stride = step < 5 || step + 5 >= mostSteps ? 1 : 1.5;
        largestMove = 0;
        for (size_t site = problem_.kept.size(); site < sites.size(); ++site) {
            const Point moved = problem_.allowed.nearestInside(glm::mix(sites[site], centres[site], stride));
            largestMove = std::max(largestMove, glm::distance(std::exchange(sites[site], moved), moved));
        }
        job.report(double(step) / mostSteps);
    }
    return sites;
}

} // namespace tilth
