#pragma once

#include "exporters/PlanContent.h"
#include "io/VectorCanvas.h"

namespace tilth {

/// The map of one field, or with null of the farm, and its legend. It fills the width of `room`, and gives
/// the height that it took.
Result<double> drawPlanMap(VectorCanvas& canvas, const PlanContent& plan, const Farm::Plot* field,
                           const Extent& room);

} // namespace tilth
