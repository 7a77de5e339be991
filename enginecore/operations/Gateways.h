#pragma once

#include "evaluation/Evaluator.h"

// For an id that is no gateway's, these take the first gateway.
namespace tilth {

/// Moves a gateway, or adds one, to the best site in the field that no exclusion zone takes.
Result<Project> withBestGateway(const Query& query, Id gateway);

/// Gives it the lowest mast that leaves every sensor this margin.
Result<Project> withLowestMast(const Query& query, Id gateway, double margin);

} // namespace tilth
