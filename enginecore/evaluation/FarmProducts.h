#pragma once

#include "evaluation/Evaluator.h"
#include "project/Farm.h"
#include "sensors/Coverage.h"
#include "sensors/MapLayer.h"

namespace tilth {

struct FieldFigures {
    std::string name;
    double hectares = 0;
    std::vector<int> sensors;         ///< Their places among the project's.
    std::optional<Coverage> coverage; ///< By all the farm's sensors, if it has any.
};

/// In the order of the farm's fields.
std::vector<FieldFigures> figuresByField(const Project& project, const std::vector<Point>& sensors,
                                         double radius);

/// By names with commas between: map layers, or elevation, slope and wetness from the terrain. With no names,
/// all map layers, or else the terrain's.
Result<std::vector<Covariate>> covariatesOf(const Query& query, std::string_view names);

/// The names that covariatesOf() takes.
std::vector<std::string> covariateNames(const Project& project);

} // namespace tilth
