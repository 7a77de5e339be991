#pragma once

#include "evaluation/Evaluator.h"
#include "render/DrawList.h"

namespace tilth {

/// The photo, the colours of tints and splines, and the materials. Empty if the project has no terrain.
Result<GroundCover> groundColoursOf(const Query& query, Warnings* warnings = nullptr);

/// With a pixel round each sample of the grid.
DrapedImage drapedOver(const GridShape& grid, Image image);

} // namespace tilth
