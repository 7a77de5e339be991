#pragma once

#include "evaluation/Evaluator.h"
#include "nature/MaterialCover.h"

namespace tilth {

/// Small maps, north up, of what each visible layer does to the heights, from dark where it lowers most to
/// light where it raises most, and of where each ground material lies. One that does the same everywhere has
/// none.
Result<std::map<Id, Image>> thumbnailsOf(const Query& query, const MaterialCover& cover, int side);

} // namespace tilth
