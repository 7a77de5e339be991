#pragma once

#include "base/Job.h"
#include "geo/RegionIndex.h"
#include "sensors/Sensor.h"

namespace tilth {

using Sites = std::vector<Point>;

/// Sees the layout as it improves, on the thread that called planSensors.
using PlanWatcher = std::function<void(const Sites&)>;

struct PlanProblem {
    SensorPlan plan;
    RegionIndex field;
};

/// The same problem gives the same sites at any thread count.
Result<Sites> planSensors(const PlanProblem& problem, const Job& job, const PlanWatcher& watch = {});

} // namespace tilth
