#pragma once

#include "evaluation/Evaluator.h"
#include "sensors/PlanProblem.h"

namespace tilth {

/// How a project's sensors cover its field.
struct FieldCoverage {
    RegionIndex field;
    Sites sites; ///< In the order of the project's sensors.
    double radius = 0;
    std::optional<Coverage> coverage; ///< Nothing without sensors.
    std::vector<Gap> gaps;            ///< The largest in each sensor's cell.
    std::vector<Segment> borders;     ///< Between the sensors' cells.
    double hectares = 0;

    size_t bytes() const {
        return sites.size() * (sizeof(Point) + sizeof(Gap)) + borders.size() * sizeof(Segment);
    }
};

/// Null if the project has no terrain.
Result<Derived<FieldCoverage>> coverageOf(const Query& query);
/// Of other sensors than its own.
Result<Derived<FieldCoverage>> coverageOf(const Query& query, const Sites& sites, double radius);

} // namespace tilth
