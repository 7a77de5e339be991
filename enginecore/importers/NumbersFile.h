#pragma once

#include "importers/Import.h"

// The JSON file that goes with a heightmap, and says what its levels and samples mean.
namespace tilth {

/// Answers what the request leaves open from the file's numbers file, if it has one.
ElevationRequest withNumbersFile(ElevationRequest request);

} // namespace tilth
