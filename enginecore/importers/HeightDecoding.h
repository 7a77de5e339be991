#pragma once

#include "geo/Crs.h"
#include "importers/Import.h"

namespace tilth {

/// Turns a file's stored values into metres, and its voids into NaN. Gives the unit that the values were
/// taken to be in, for the user to see. Messages do not name the file.
Result<std::string> decodeHeights(Grid<float>& values, const RasterHeader& header,
                                  const std::optional<Crs>& crs, const ElevationRequest& request,
                                  Warnings& warnings);

/// Of a unit that decodeHeights gave.
double metresIn(std::string_view unit);

} // namespace tilth
