#pragma once

#include "evaluation/Evaluator.h"

// For an id that is no gateway's, these take the first gateway.
namespace tilth {

/// Moves a gateway, or adds one, to the best site in the field that no exclusion zone takes.
Result<Project> withBestGateway(const Query& query, Id gateway);

/// Replaces all gateways with the fewest, on the lowest masts, that leave every sensor this margin. They
/// stand at the project's gateway sites, or with none of those, anywhere in the fields that no exclusion zone
/// takes.
Result<Project> withFewestGateways(const Query& query, double margin, std::optional<double> highestMast,
                                   Warnings& warnings);

/// The plan's least margin, or else 10 dB.
double marginWantedBy(const Project& project);

/// Gives it the lowest mast that leaves every sensor this margin.
Result<Project> withLowestMast(const Query& query, Id gateway, double margin);

} // namespace tilth
