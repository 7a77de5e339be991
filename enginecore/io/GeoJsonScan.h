#pragma once

#include "base/Result.h"

namespace tilth {

/// What GDAL passes over in silence when it reads GeoJSON.
struct GeoJsonScan {
    /// As the file spells it, and empty for a link. GDAL takes one that it does not know for WGS 84.
    std::optional<std::string> crsName;
};

/// Fails for a faulty position, for which GDAL would leave out the whole ring, and for a misspelt feature,
/// whose properties it would lose. It stops without failing at what is not strictly JSON, where GDAL is more
/// lenient.
Result<GeoJsonScan> scanGeoJson(std::string_view text);

} // namespace tilth
