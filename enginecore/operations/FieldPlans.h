#pragma once

#include "evaluation/Evaluator.h"
#include "sensors/FewProbes.h"

namespace tilth {

/// The project's question about all its fields together.
Result<PlanProblem> problemOf(const Query& query);

/// The new sensors of each field, in the order to walk them. `watch` sees steps only where there is one
/// field.
Result<std::vector<Placed>>
planFields(const Query& query, const std::function<void(const std::function<std::vector<Placed>()>&)>& watch,
           Warnings& warnings);

} // namespace tilth
