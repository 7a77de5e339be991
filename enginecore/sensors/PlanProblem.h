#pragma once

#include "base/Job.h"
#include "geo/RegionIndex.h"
#include "sensors/Sensor.h"

namespace tilth {

/// Sensor positions. Within the planner, the kept ones always come first.
using Sites = std::vector<Point>;

/// Sees the layout as it improves, on the thread that called the planner.
using PlanWatcher = std::function<void(const Sites&)>;

struct PlanProblem {
    SensorPlan plan;
    RegionIndex field;   ///< What must be covered.
    RegionIndex allowed; ///< Where a new sensor may stand, its boundary included.
    Sites kept;
    /// For Lloyd's layout; empty if all ground counts alike. It gives NaN where it knows nothing.
    std::function<double(Point)> weight;
};

} // namespace tilth
