#pragma once

#include "evaluation/Evaluator.h"

// How much of something there is at each place, from 0 to 1. The project must have a terrain.
namespace tilth {

using Weights = Derived<Grid<float>>;

/// No finer than masks and pictures need.
GridShape maskGridOf(const Query& query);

/// The product of a node's masks; for a mask, its own weight.
Result<Weights> maskWeightsOf(const Query& query, const Node& node,
                              const std::optional<GridShape>& finer = {});

/// The visible roads, rivers and ditches, bottom first.
std::vector<const Node*> splinesOf(const Project& project);

/// Where a spline lies, out to `margin` beyond it, as far as its strength and masks, and those of its groups,
/// go.
Result<Weights> splineWeightsOf(const Query& query, const Node& spline, double margin);

} // namespace tilth
