#pragma once

#include "evaluation/Evaluator.h"

namespace tilth {

/// Finds the rooms and openings of the entities at and below a node, whose walls must run along that node's
/// axes. They take the place of the rooms and portals that it holds.
Result<Project> suggestRooms(const Query& query, Id building);

} // namespace tilth
