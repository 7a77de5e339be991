#include "sensors/LayoutSteps.h"

#include "geo/Integrals.h"
#include "sensors/Coverage.h"

#include <algorithm>
#include <numbers>
#include <numeric>

namespace tilth {

SpacingGuard::SpacingGuard(double spacing, const Sites& sites) : spacing_(spacing) {
    for (const Point site : sites)
        add(site);
}

SpacingGuard::Bucket SpacingGuard::bucketOf(Point point) const {
    const Point index = glm::floor(point / std::max(spacing_, 1e-6));
    return {std::int64_t(index.x), std::int64_t(index.y)};
}

void SpacingGuard::add(Point point) {
    if (spacing_ > 0)
        buckets_.emplace(bucketOf(point), point);
}

bool SpacingGuard::admits(Point point) const {
    const auto [x, y] = bucketOf(point);
    for (std::int64_t column = x - 1; column <= x + 1; ++column)
        if (std::any_of(buckets_.lower_bound({column, y - 1}), buckets_.upper_bound({column, y + 1}),
                        [&](const auto& entry) { return glm::distance(entry.second, point) < spacing_; }))
            return false;
    return true;
}

double closestPair(const PlanProblem& problem, const Sites& sites) {
    const Voronoi voronoi(sites);
    const int firstFree = int(problem.kept.size());
    double closest = INFINITY;
    for (const auto& [a, b] : voronoi.pairs())
        if (b >= firstFree)
            closest = std::min(closest, glm::distance(sites[a], sites[b]));
    for (int site = 0; site < std::ssize(sites); ++site)
        if (!voronoi.hasCell(site) && std::count(sites.begin() + firstFree, sites.end(), sites[site]) > 0)
            return 0;
    return closest;
}

double typicalRadius(const PlanProblem& problem, size_t count) {
    constexpr double hexagonArea = 2.598; // With corners at radius 1.
    // In a strip, it is the length that must be shared out and not the area.
    return std::max(std::sqrt(problem.field.area() / (hexagonArea * double(count))),
                    problem.field.region().perimeter() / (4.0 * double(count)) / 2);
}

Point randomAllowedPoint(const PlanProblem& problem, Random& random) {
    const Extent extent = problem.allowed.extent();
    Point point{};
    for (int attempt = 0; attempt < 50; ++attempt) {
        point = extent.min + extent.size() * Point{random.unit(), random.unit()};
        if (problem.allowed.contains(point))
            return point;
    }
    return problem.allowed.nearestOnBoundary(point);
}

int addInGaps(const PlanProblem& problem, Sites& sites, int most, double least, bool keepSpacing,
              Random& random) {
    if (sites.empty()) {
        sites.push_back(problem.allowed.nearestInside(problem.field.extent().centre()));
        return 1;
    }
    std::vector<Gap> gaps = cellGaps(problem.field, Voronoi(sites));
    std::ranges::stable_sort(gaps, std::greater(), &Gap::distance);
    SpacingGuard spacing(keepSpacing ? problem.plan.spacing * (1 + 1e-4) : 0, sites);
    std::optional<SpacingGuard> apart; // Several cells share a gap, and one sensor is enough for it.
    int added = 0;
    for (const Gap& gap : gaps) {
        if (added == most || gap.distance <= std::max(least, apart ? 0.7 * gaps.front().distance : 0))
            break;
        for (int attempt = 0; attempt < 30 && (!apart || apart->admits(gap.place)); ++attempt) {
            const Point aim = gap.place + Point{random.between(-1, 1), random.between(-1, 1)} * gap.distance *
                                              (attempt / 30.0);
            const Point place = problem.allowed.nearestInside(aim);
            if (!spacing.admits(place) || glm::distance(place, gap.place) > 0.9999 * gap.distance)
                continue;
            if (!apart)
                apart.emplace(gap.distance, Sites{});
            apart->add(place);
            spacing.add(place);
            sites.push_back(place);
            ++added;
            break;
        }
    }
    return added;
}

std::vector<int> leastUsefulFirst(const PlanProblem& problem, const Sites& sites) {
    std::vector<double> areas(sites.size());
    forEachCell(problem.field, Voronoi(sites),
                [&](int site, ClippedCell& cell) { areas[site] = massOf(cell.rings()).area; });
    std::vector<int> order(sites.size() - problem.kept.size());
    std::iota(order.begin(), order.end(), int(problem.kept.size()));
    std::ranges::stable_sort(order, {}, [&](int site) { return areas[site]; });
    return order;
}

Sites withCount(const PlanProblem& problem, Sites sites, int count, Random& random) {
    while (std::ssize(sites) < count)
        if (addInGaps(problem, sites, count - int(sites.size()), 0, false, random) == 0)
            for (int extra = (count - int(sites.size()) + 3) / 4; extra > 0; --extra)
                sites.push_back(randomAllowedPoint(problem, random));
    while (std::ssize(sites) > count) {
        // Not two neighbours at once: each may be of little use only because of the other.
        SpacingGuard dropped(2.5 * typicalRadius(problem, sites.size()), {});
        const std::vector<int> order = leastUsefulFirst(problem, sites);
        const size_t excess = sites.size() - count;
        for (const int site : std::span(order).first(excess))
            if (dropped.admits(sites[site]))
                dropped.add(std::exchange(sites[site], Point(NAN)));
        std::erase_if(sites, [](Point site) { return std::isnan(site.x); });
    }
    return sites;
}

double discsInField(const PlanProblem& problem) {
    return problem.field.area() / (std::numbers::pi * problem.plan.radius * problem.plan.radius);
}

double safeRadius(const SensorPlan& plan) {
    return plan.radius * (1 - 2e-5) - 1e-6;
}

double percentCovered(const PlanProblem& problem, const Sites& sites) {
    return sites.empty() ? 0 : measureCoverage(problem.field, sites, safeRadius(problem.plan)).percent;
}

Sites toppedUp(const PlanProblem& problem, Sites sites, const Job& job) {
    Random random(problem.plan.seed);
    for (double percent = 0;
         !job.stopped() && (percent = percentCovered(problem, sites)) < problem.plan.coverage;) {
        const int wanted = problem.plan.coverage == 100
                               ? INT32_MAX
                               : 1 + int((problem.plan.coverage - percent) / 100 * discsInField(problem));
        if (addInGaps(problem, sites, wanted, safeRadius(problem.plan), true, random) == 0)
            break;
    }
    return sites;
}

} // namespace tilth
