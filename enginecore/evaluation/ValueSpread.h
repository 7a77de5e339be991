#pragma once

#include "evaluation/Evaluator.h"

namespace tilth {

/// How the values that some of a node's keys are bounds on lie on the ground.
struct ValueSpread {
    Range range;                    ///< Never empty.
    std::array<float, 40> counts{}; ///< In even steps over the range, with 1 for the most.

    /// Values beyond the range count at its ends, and voids not at all. `trimmed` is the share of each tail
    /// that the range may leave out.
    static ValueSpread of(std::vector<float> values, double trimmed);
};

/// A mask's bounds, or a sea's level. For most nodes, none.
std::vector<std::string_view> keysWithSpread(const Node& node);

/// For a node that has such keys, in a project with a terrain.
Result<Derived<ValueSpread>> valueSpreadOf(const Query& query, const Node& node);

} // namespace tilth
