#pragma once

#include "exporters/RasterLayout.h"

namespace tilth {

/// An 8-bit picture for each ground material, and one for the colour bands if they show anywhere. They add up
/// to 255.
Result<> exportWeights(const Query& query, const ExportRequest& request, const RasterLayout& layout,
                       OutputSet& output, Warnings& warnings);

} // namespace tilth
