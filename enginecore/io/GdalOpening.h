#pragma once

#include "io/Gdal.h"

// For this module's sources only.
namespace tilth {

using SharedDataset = std::shared_ptr<GDALDataset>;

/// Only formats that hold their own data: none that can name another file or an address. Null if it fails.
SharedDataset openPlainRaster(const std::string& name);

/// Those, NetCDF, and a VRT of local files. `formats` is for the message about any other.
Result<SharedDataset> openRasterFile(const Path& file, const GdalScope& gdal, std::string_view formats);

} // namespace tilth
