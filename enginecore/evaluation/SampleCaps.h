#pragma once

#include "evaluation/Evaluator.h"

namespace tilth {

/// What a result shows.
enum class CapsOf { BareGround, CoveredGround };

/// Says what is worked out on fewer samples than the query's grid has, and which parts of layers have no
/// effect. The cover is the heights with their tints, the colours of splines, and scatter.
Warnings capsOn(const Query& query, CapsOf shown);

/// For a result that was worked out on `grid` and interpolated; nothing if `wanted` is no finer.
Warnings capOf(std::string_view what, const GridShape& grid, const GridShape& wanted);

} // namespace tilth
