#pragma once

#include "project/Farm.h"
#include "sensors/PlanProblem.h"

namespace tilth {

/// How many of the plan's count each field gets, its kept sensors included. Those that are kept outside every
/// field count too.
Result<std::vector<int>> shareBudget(const Farm& farm, const SensorPlan& plan, const Sites& kept);

} // namespace tilth
