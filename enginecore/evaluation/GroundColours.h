#pragma once

#include "evaluation/Evaluator.h"
#include "render/DrawList.h"

namespace tilth {

/// The photo, and the colours of tints and splines. Empty if the project has no terrain.
Result<GroundCover> groundColoursOf(const Query& query);

/// With a pixel round each sample of the grid.
DrapedImage drapedOver(const GridShape& grid, Image image);

} // namespace tilth
