#pragma once

#include "exporters/RasterLayout.h"
#include "nature/MaterialCover.h"

namespace tilth {

/// An 8-bit picture for each ground material, and one for the colour bands if they show anywhere. They add up
/// to 255.
Result<> exportWeights(const Query& query, const ExportRequest& request, const RasterLayout& layout,
                       OutputSet& output, Warnings& warnings);

/// Calls `visit(weights, number, name)` for each material, counted from 1, and then with 0 for the colour
/// bands if they show anywhere.
Result<>
forEachWeightMap(const MaterialCover& cover,
                 const std::function<Result<>(const Grid<std::uint8_t>&, size_t, std::string_view)>& visit);

} // namespace tilth
