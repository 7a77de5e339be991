#pragma once

#include "documents/Export.h"
#include "documents/Import.h"

// The JSON file that goes with a heightmap, and says what its levels and samples mean.
namespace tilth {

/// heights.png.json for heights.png.
Path numbersFileFor(const Path& heightmap);

std::string formatNumbersFile(const RasterSummary& raster, const ExportRequest& request);

/// Answers what the request leaves open from the file's numbers file, if it has one.
ElevationRequest withNumbersFile(ElevationRequest request);

} // namespace tilth
