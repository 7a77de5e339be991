#pragma once

#include "exporters/Export.h"

namespace tilth {

/// Holds one tile at a time. A tile's bytes depend on no other tile once the range is given.
Result<> exportRaster(const Query& query, const ExportRequest& request, OutputSet& output,
                      ExportReport& report);

/// NAME_SUFFIX.EXT, beside NAME.EXT.
Path withSuffix(const Path& file, std::string_view suffix, std::string_view extension);

} // namespace tilth
