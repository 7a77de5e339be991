#pragma once

#include "evaluation/Evaluator.h"
#include "render/DrawList.h"

namespace tilth {

/// Of the list's ground, cover and stands, which are those of the query. Null for a hasty one, unless it is
/// ready.
Result<Derived<Skyline>> skylineOf(const Query& query, const DrawList& list);

} // namespace tilth
