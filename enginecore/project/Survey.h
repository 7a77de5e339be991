#pragma once

#include "base/StageCache.h"
#include "project/Project.h"
#include "sensors/Coverage.h"
#include "sensors/Planner.h"

namespace tilth {

/// How a project's sensors cover its field.
struct Survey {
    RegionIndex field;
    Sites sites; ///< In the order of the project's sensors.
    double radius = 0;
    std::optional<Coverage> coverage; ///< Nothing without sensors.
    std::vector<Gap> gaps;            ///< The largest in each sensor's cell.
    std::vector<Segment> borders;     ///< Between the sensors' cells.
    double hectares = 0;
    std::uint64_t digest = 0;

    size_t bytes() const {
        return sites.size() * (sizeof(Point) + sizeof(Gap)) + borders.size() * sizeof(Segment);
    }
};

/// Null if the project has no field.
Result<std::shared_ptr<const Survey>> surveyOf(const Project& project, StageCache& cache);

} // namespace tilth
