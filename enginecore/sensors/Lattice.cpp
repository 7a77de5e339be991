#include "sensors/Lattice.h"

#include "sensors/Coverage.h"

#include <algorithm>
#include <numbers>

namespace tilth {
namespace {

/// Along a row and between rows, at which discs of this radius just leave no hole.
Point widestStep(const PlanProblem& problem, double radius) {
    return radius * (problem.plan.layout == Layout::Hex ? Point(std::numbers::sqrt3, 1.5)
                                                        : Point(std::numbers::sqrt2));
}

/// The lattice that just covers the field's extent with discs of about this radius: no larger, if `strictly`.
Lattice fittedLattice(const PlanProblem& problem, double radius, bool strictly) {
    const Extent extent = problem.field.extent();
    const bool hex = problem.plan.layout == Layout::Hex;
    const Point wanted = widestStep(problem, radius);
    // Hexagons' outer rows reach only a third of a step beyond themselves, and squares' half a step.
    const Point lost(0, hex && strictly ? 1.0 / 3 : 0);
    const Point exact = extent.size() / wanted + lost;
    const Point step =
        extent.size() / (glm::max(strictly ? glm::ceil(exact - 1e-9) : glm::round(exact), 1.0) - lost);
    const Point inset(hex && !strictly ? 0.25 : 0.5, 0.5 - lost.y / 2);
    return {extent.min + step * inset, {step.x, 0}, {0, step.y}, hex};
}

Sites spacedOut(const PlanProblem& problem, const Sites& sites) {
    Sites spaced = problem.kept;
    SpacingGuard guard(problem.plan.spacing > 0 ? problem.plan.spacing + 1e-5 : 1e-5, spaced);
    for (const Point site : std::span(sites).subspan(spaced.size()))
        if (guard.admits(site)) {
            guard.add(site);
            spaced.push_back(site);
        }
    return spaced;
}

Sites coveringSites(const PlanProblem& problem, const Lattice& lattice) {
    const double radius = problem.plan.radius;
    const PlanProblem anywhere{problem.plan, problem.field,
                               RegionIndex(Region::rectangle(problem.field.extent().grown(2 * radius)))};
    const Sites unpulled = lattice.sitesFor(anywhere, 2 * radius);
    // A point is needed if its cell takes in some of the field.
    const std::vector<Gap> gaps = cellGaps(problem.field, Voronoi(unpulled));
    Sites sites = problem.kept;
    for (const bool inside : {true, false})
        for (size_t index = 0; index < unpulled.size(); ++index)
            if (gaps[index].distance > 0 && problem.allowed.contains(unpulled[index]) == inside)
                sites.push_back(problem.allowed.nearestInside(unpulled[index]));
    return toppedUp(problem, spacedOut(problem, sites), {});
}

} // namespace

Sites Lattice::sitesFor(const PlanProblem& problem, double reach) const {
    Sites sites = problem.kept;
    Sites pulled;
    const Extent extent = problem.field.extent().grown(reach);
    Extent indices;
    for (const Point corner :
         {extent.min, extent.max, Point(extent.min.x, extent.max.y), Point(extent.max.x, extent.min.y)})
        indices.add(Point(cross(corner - origin, across), cross(along, corner - origin)) /
                    cross(along, across));
    for (auto row = std::int64_t(std::ceil(indices.min.y)); double(row) <= indices.max.y; ++row)
        for (auto column = std::int64_t(std::floor(indices.min.x)) - 1; double(column) <= indices.max.x;
             ++column) {
            const Point point = origin + across * double(row) +
                                along * (double(column) + (staggered && row % 2 != 0 ? 0.5 : 0));
            if (problem.allowed.contains(point))
                sites.push_back(point);
            else if (extent.contains(point) &&
                     glm::distance(problem.field.nearestInside(point), point) <= reach)
                pulled.push_back(problem.allowed.nearestOnBoundary(point));
        }
    sites.insert(sites.end(), pulled.begin(), pulled.end());
    return sites;
}

Sites latticeForCoverage(const PlanProblem& problem, const Job& job) {
    const SensorPlan& plan = problem.plan;
    const auto percentOf = [&](const Sites& sites) { return percentCovered(problem, sites); };
    // Rows stretched to the field's extent suit a rectangle; for other shapes, try the widest rows at a few
    // offsets.
    const double radius = plan.radius * (1 - 1e-4);
    Sites best = coveringSites(problem, fittedLattice(problem, radius, true));
    constexpr size_t fewSensors = 5000; // Beyond this, the offset hardly matters.
    const int offsets = best.size() < fewSensors ? 3 : 0;
    for (int index = 0; index < offsets * offsets && !job.stopped(); ++index) {
        const Point step = widestStep(problem, radius);
        const Point origin =
            problem.field.extent().min + step * Point(index % offsets, index / offsets) / double(offsets);
        if (Sites sites =
                coveringSites(problem, {origin, {step.x, 0}, {0, step.y}, plan.layout == Layout::Hex});
            std::pair(percentOf(sites), best.size()) > std::pair(percentOf(best), sites.size()))
            best = std::move(sites);
    }
    if (plan.coverage == 100)
        return best;

    // Short of full cover, either leave out the sensors that do least, or widen the rows.
    Random random(plan.seed);
    while (best.size() > problem.kept.size() + 1 && !job.stopped()) {
        Sites fewer = withCount(problem, best,
                                int(best.size() - 1 - (best.size() - problem.kept.size()) / 200), random);
        if (percentOf(fewer) < plan.coverage)
            break;
        best = std::move(fewer);
    }
    for (double wide = plan.radius * 1.6 * std::sqrt(100 / plan.coverage);
         wide > plan.radius && !job.stopped(); wide *= 0.98)
        if (Sites sites = spacedOut(problem, fittedLattice(problem, wide, false).sitesFor(problem, 0));
            percentOf(sites) >= plan.coverage)
            return sites.size() <= best.size() || percentOf(best) < plan.coverage ? sites : best;
    return best;
}

Sites latticeForCount(const PlanProblem& problem) {
    const int count = problem.plan.count;
    const double start = 1.5 * std::sqrt(problem.field.area() / (2.0 * double(count - problem.kept.size())));
    Sites tooFew = problem.kept;
    Sites enough = problem.kept;
    for (double radius = start; std::ssize(enough) < count && radius > start / 4; radius *= 0.98)
        tooFew = std::exchange(
            enough, spacedOut(problem, fittedLattice(problem, radius, false).sitesFor(problem, 0)));
    if (std::ssize(enough) == count)
        return enough;

    // No lattice has just that many, so either leave some out or add some in the gaps.
    Random random(problem.plan.seed);
    for (Sites* sites : {&tooFew, &enough}) {
        while (std::ssize(*sites) < count &&
               addInGaps(problem, *sites, count - int(sites->size()), 0, true, random) > 0) {
        }
        *sites = withCount(problem, std::move(*sites), count, random);
    }
    const auto fault = [&](const Sites& sites) {
        return std::pair(closestPair(problem, sites) < problem.plan.spacing,
                         measureCoverage(problem.field, sites, 0).largestGap.distance);
    };
    return fault(tooFew) < fault(enough) ? tooFew : enough;
}

} // namespace tilth
