#pragma once

#include "documents/Export.h"
#include "io/OutputSet.h"

namespace tilth {

constexpr std::array<std::string_view, 8> rasterExtensions{".png", ".r16", ".raw",  ".r32",
                                                           ".exr", ".tif", ".tiff", ".asc"};

/// Holds one tile at a time. A tile's bytes depend on no other tile once the range is given.
Result<RasterSummary> exportRaster(const Project& project, const ExportRequest& request, OutputSet& output,
                                   const Job& job, Warnings& warnings);

/// NAME_SUFFIX.EXT, beside NAME.EXT.
Path withSuffix(const Path& file, std::string_view suffix, std::string_view extension);

} // namespace tilth
