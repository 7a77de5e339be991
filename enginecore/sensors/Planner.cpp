#include "sensors/Planner.h"

#include "base/Limits.h"
#include "base/Random.h"
#include "base/Text.h"
#include "geo/Integrals.h"
#include "sensors/Coverage.h"

#include <numbers>

namespace tilth {
namespace {

Sites gridSites(const PlanProblem& problem, int count) {
    const Extent extent = problem.field.extent();
    const int rows =
        std::clamp(int(std::lround(std::sqrt(count * extent.size().y / extent.size().x))), 1, count);
    Sites sites;
    for (int row = 0; row < rows; ++row) {
        const int columns = count * (row + 1) / rows - count * row / rows;
        for (int column = 0; column < columns; ++column)
            sites.push_back(extent.min + extent.size() * Point((column + 0.5) / columns, (row + 0.5) / rows));
    }
    return sites;
}

Sites lloydSites(const PlanProblem& problem, int count, const Job& job, const PlanWatcher& watch) {
    Random random(problem.plan.seed);
    const Extent extent = problem.field.extent();
    Sites sites(count);
    for (Point& site : sites)
        site = extent.min + extent.size() * Point{random.unit(), random.unit()};
    constexpr int steps = 150;
    for (int step = 0; step < steps && !job.stopped(); ++step) {
        if (watch)
            watch(sites);
        Sites moved = sites;
        forEachCell(problem.field, Voronoi(sites), [&](int site, ClippedCell& cell) {
            if (const Mass mass = massOf(cell.rings()); mass.area > 0)
                moved[site] = problem.field.nearestInside(mass.centroid);
        });
        sites = std::move(moved);
        job.report(double(step) / steps);
    }
    return sites;
}

} // namespace

Result<Sites> planSensors(const PlanProblem& problem, const Job& job, const PlanWatcher& watch) {
    const SensorPlan& plan = problem.plan;
    if (plan.goal == Goal::Coverage && plan.radius <= 0)
        return fail("planning for coverage needs a radius");
    double count = plan.goal == Goal::Count ? plan.count
                                            : std::ceil(problem.field.area() * plan.coverage / 100 /
                                                        (std::numbers::pi * plan.radius * plan.radius));
    for (; count <= limits::sensors; count = std::ceil(count * 1.02)) {
        Sites sites = plan.layout == Layout::Grid ? gridSites(problem, int(count))
                                                  : lloydSites(problem, int(count), job, watch);
        TILTH_CHECK(job.proceed());
        if (plan.goal == Goal::Count ||
            measureCoverage(problem.field, sites, plan.radius).percent >= plan.coverage)
            return sites;
    }
    return fail("a radius of {:g} m needs more than the limit of {} sensors", plan.radius,
                withThousands(limits::sensors));
}

} // namespace tilth
