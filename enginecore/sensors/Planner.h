#pragma once

#include "sensors/PlanProblem.h"

namespace tilth {

/// Refuses a plan with no radius, or with one so small that it would take too many sensors.
Result<> checkRadius(const PlanProblem& problem);

/// Answers the plan's question. What it returns has been checked against the goal and the spacing; if they
/// cannot be met, it says which, with the best figure that it reached. The same problem gives the same sites
/// at any thread count.
Result<Sites> planSensors(const PlanProblem& problem, const Job& job, const PlanWatcher& watch = {});

struct CurvePoint {
    int sensors = 0;
    double percent = 0;
    double bound = 0; ///< What the discs' own area allows, which no layout can beat.
};

/// The coverage that a quick search reaches with ever more sensors, up to full cover or as near as it gets.
Result<std::vector<CurvePoint>> coverageCurve(const PlanProblem& problem, const Job& job);

} // namespace tilth
