#pragma once

#include "base/Random.h"
#include "sensors/PlanProblem.h"

#include <map>

// The small steps that all layouts share. None of them moves or removes a kept sensor.
namespace tilth {

/// Tells whether a place is far enough from all that were added.
class SpacingGuard {
public:
    SpacingGuard(double spacing, const Sites& sites);

    bool admits(Point point) const;
    void add(Point point);

private:
    using Bucket = std::pair<std::int64_t, std::int64_t>;
    Bucket bucketOf(Point point) const;

    double spacing_;
    std::multimap<Bucket, Point> buckets_;
};

/// The least distance between two sensors that are not both kept; infinite if there is no such pair.
double closestPair(const PlanProblem& problem, const Sites& sites);

/// The radius at which this many sensors would cover the field if it had no edges.
double typicalRadius(const PlanProblem& problem, size_t count);

Point randomAllowedPoint(const PlanProblem& problem, Random& random);

/// Adds up to `most` sensors in the largest gaps that are over `least`, and returns how many. With
/// `keepSpacing` it skips gaps where that leaves no room.
int addInGaps(const PlanProblem& problem, Sites& sites, int most, double least, bool keepSpacing,
              Random& random);

/// The movable sensors by the area of their cells, smallest first.
std::vector<int> leastUsefulFirst(const PlanProblem& problem, const Sites& sites);

/// Adds sensors in the largest gaps, or drops the least useful, until there are `count`.
Sites withCount(const PlanProblem& problem, Sites sites, int count, Random& random);

/// The field's area in discs of the plan's radius: no layout covers it with fewer.
double discsInField(const PlanProblem& problem);

/// A little under the plan's radius, so that full cover survives rounding the positions.
double safeRadius(const SensorPlan& plan);
/// At the safe radius.
double percentCovered(const PlanProblem& problem, const Sites& sites);

/// Adds sensors in the gaps until the plan's coverage is met, or no gap has room for one.
Sites toppedUp(const PlanProblem& problem, Sites sites, const Job& job);

} // namespace tilth
