#pragma once

#include "base/Job.h"
#include "sensors/PlanProblem.h"
#include "terrain/Ground.h"

namespace tilth {

/// Values that were logged at places, as by a combine or a conductivity sled.
struct PointLog {
    Sites places;
    std::vector<double> values;

    /// Drops those that lie over four robust deviations outside what is usual around them, and counts them.
    size_t dropOutliers();
};

struct KrigedLog {
    Grid<float> values; ///< NaN far from any point.
    double error = 0;   ///< The root mean square, when a cell's mean is guessed from the other cells.
    double spread = 0;  ///< The same when it is guessed to be the mean of all.
};

/// The points are averaged in the grid's cells, and those means are kriged with the variogram that predicts
/// them best. The grid's middle is at `centre`. It needs points in at least four cells.
Result<KrigedLog> krigeLog(const PointLog& log, const GridShape& shape, Point centre, const Job& job);

} // namespace tilth
