#pragma once

#include "sensors/PlanProblem.h"
#include "terrain/Ground.h"

namespace tilth {

/// Works out where sensors may stand: in the field, on ground, and within the plan's constraints. If that
/// leaves no room, or puts the wanted coverage out of reach, it says which constraints are the cause.
Result<PlanProblem> poseProblem(const SensorPlan& plan, Region field, const Ground& ground,
                                const std::vector<Region>& exclusions, Sites kept,
                                const std::function<bool(Point)>& isHeard = {});

} // namespace tilth
