#include "Pairs.h"
#include "geo/RegionAlgebra.h"
#include "sensors/Coverage.h"
#include "sensors/Planner.h"

namespace tilth::bench {
namespace {

/// 37 ha within a wavy outline of 200 corners.
Region farmOutline() {
    Ring ring;
    for (int corner = 0; corner < 200; ++corner) {
        const double angle = glm::radians(1.8 * corner);
        const double reach =
            1 + 0.1 * std::sin(3 * angle) + 0.06 * std::cos(5 * angle + 1) + 0.015 * std::sin(17 * angle);
        ring.push_back(reach * Point(450 * std::cos(angle), 260 * std::sin(angle)));
    }
    return {{Polygon{ring}}};
}

void timePlan(benchmark::State& state, double radius) {
    const PlanProblem problem{
        {.radius = radius}, RegionIndex(farmOutline()), RegionIndex(insetRegion(farmOutline(), 0.02))};
    for ([[maybe_unused]] auto iteration : state) {
        const auto start = std::chrono::steady_clock::now();
        const Result<Sites> sites = planSensors(problem, {}, [&](const Sites&) {
            state.counters.try_emplace(
                "first_ms",
                std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start).count());
        });
        if (!sites || measureCoverage(problem.field, *sites, radius).percent < 100)
            state.SkipWithError("the farm is not covered");
        else
            state.counters["sensors"] = double(sites->size());
    }
}

const bool planFarm = add("plan/farm", [](benchmark::State& state) { timePlan(state, 50); });
const bool planTenTimes = add("plan/farm-x10", [](benchmark::State& state) { timePlan(state, 15.1); });
const bool planHundredTimes = add("plan/farm-x100", [](benchmark::State& state) { timePlan(state, 4.7); });

} // namespace
} // namespace tilth::bench
