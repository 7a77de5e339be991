#pragma once

#include "sensors/FieldSamples.h"
#include "sensors/PlanProblem.h"

// Layouts for a count that is too small to cover anything. They give only the new sensors.
namespace tilth {

struct Placed {
    Point place;
    std::string reason;
};

struct NamedZone {
    std::string name;
    Region outline;
    std::vector<Covariate> layers;
};

/// Shares `more` among those with a weight, on top of what each has, by Sainte-Laguë's rule.
void shareOut(std::vector<int>& counts, const std::vector<double>& weights, int more);

/// One to each zone from the largest down, and the rest by area. Each stands in the inner half of its zone,
/// where the layers are nearest to the zone's means.
Result<std::vector<Placed>> placeInZones(const PlanProblem& problem, const std::vector<NamedZone>& zones,
                                         Warnings& warnings);

/// Minasny and McBratney's conditioned Latin hypercube: together with the kept ones, a sensor in each of as
/// many equal shares of every layer, and the layers' correlations kept.
Result<std::vector<Placed>> placeByHypercube(const PlanProblem& problem,
                                             const std::vector<Covariate>& layers);

} // namespace tilth
