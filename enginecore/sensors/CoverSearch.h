#pragma once

#include "sensors/LayoutSteps.h"
#include "sensors/Relaxation.h"

namespace tilth {

/// Looks for the best layout of a given number of sensors: it relaxes many starts, and then shakes the best
/// and relaxes them again (basin hopping). Trials run in fixed batches with a seed each, so the result does
/// not depend on the threads.
class CoverSearch {
public:
    enum class Aim { SmallestGap, MostCoverage };

    struct Trial {
        Sites sites;
        /// The largest gap, or the percentage left uncovered at the plan's radius.
        double score = INFINITY;
        bool spaced = false;
        double roughCost =
            INFINITY; ///< After the first relaxation, by which hopeless trials are dropped early.

        bool betterThan(const Trial& other) const {
            return spaced != other.spaced ? spaced : score < other.score;
        }
    };

    struct Effort {
        int trials = 1;
        double goodEnough = 0;      ///< It stops at this score.
        double hopeless = INFINITY; ///< It also stops if a fair number of trials has not got below this.
    };

    CoverSearch(const PlanProblem& problem, Aim aim);

    /// `hint`, a layout of about as many sensors, is among the starts if it is not empty.
    Trial best(int count, const Sites& hint, const Effort& effort, const Job& job,
               const PlanWatcher& watch) const;

    /// As many as take a second or two, and never fewer than a handful.
    static int usualTrials(int count);

private:
    Sites freshStart(int count, Random& random) const;
    Sites shaken(Sites sites, Random& random) const;
    Trial settle(Sites start, double costToBeat, const Job& job) const;

    const PlanProblem& problem_;
    Aim aim_;
    Relaxation relaxation_;
};

} // namespace tilth
