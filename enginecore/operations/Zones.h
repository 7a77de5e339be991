#pragma once

#include "evaluation/Evaluator.h"

namespace tilth {

struct ZoneRequest {
    std::string layers; ///< As covariatesOf() takes them.
    int count = 3;
    double leastHectares = 0.25;
};

/// How well a number of zones suits the layers, as a mean over the fields by area. Lower is better.
struct ZoneIndex {
    int count = 0;
    double fuzziness = 0;
    double entropy = 0;
};

struct Zoned {
    Project project;
    std::vector<ZoneIndex> indices; ///< From two zones up.
};

/// Replaces the zones of every field.
Result<Zoned> withZones(const Query& query, const ZoneRequest& request, Warnings& warnings);

} // namespace tilth
