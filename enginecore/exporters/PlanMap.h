#pragma once

#include "evaluation/RadioNetwork.h"

namespace tilth {

/// The field as SVG: a hillshade with numbered sensors, gateways, a scale and north. It needs no other file.
Result<std::string> planMap(const RadioNetwork& network, const Region& field,
                            const std::vector<Region>& exclusions, const Job& job);

} // namespace tilth
