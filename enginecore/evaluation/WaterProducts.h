#pragma once

#include "evaluation/Evaluator.h"
#include "terrain/water/WaterSurface.h"

namespace tilth {

// Each is on the query's grid, and needs a terrain.

/// Whether the scene has a lake, rivers or a river spline that is not hidden.
bool hasInlandWater(const Project& project);
/// Its fillings are those of the visible lakes, in the order of the scene.
Result<Derived<WaterSurface>> waterOf(const Query& query);
/// Says which lakes stay dry, or lie lower than was asked, and if the rivers have no stream.
Warnings waterWarnings(const Project& project, const WaterSurface& water);
Result<Derived<Grid<float>>> waterDistancesOf(const Query& query);
Result<Derived<InlandWater>> inlandWaterOf(const Query& query);

} // namespace tilth
