#pragma once

#include "sensors/LayoutSteps.h"

namespace tilth {

/// Rows of points, of which every other may be shifted by half a step.
struct Lattice {
    Point origin{};
    Point along{1, 0};  ///< From a point to the next in its row.
    Point across{0, 1}; ///< From a row to the next.
    bool staggered = false;

    /// The kept sensors, and the lattice's points that lie within `reach` of the field, pulled inside.
    /// Those that were pulled come last.
    Sites sitesFor(const PlanProblem& problem, double reach) const;
};

/// Square or hexagonal rows, north up, as the plan's layout says. Gaps that pulling in leaves are filled.
Sites latticeForCoverage(const PlanProblem& problem, const Job& job);
Sites latticeForCount(const PlanProblem& problem);

} // namespace tilth
