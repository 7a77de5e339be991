#pragma once

#include "evaluation/Evaluator.h"
#include "hazards/Flood.h"
#include "hazards/Rockfall.h"

namespace tilth {

// Each fails unless the scene has a terrain and its node. A hasty query does without them.

Result<Derived<RockPaths>> rockPathsOf(const Query& query);
/// The watcher sees nothing if the result is known already.
Result<Derived<FloodMarks>> floodMarksOf(const Query& query, const FloodWatcher& watcher = {});

// For people: what came out, and what they should know of it.
std::string summaryOf(const RockPaths& paths);
std::string summaryOf(const FloodMarks& marks);
Warnings warningsOf(const RockPaths& paths);

} // namespace tilth
