#pragma once

#include "drawing/Maps.h"
#include "exporters/Export.h"

namespace tilth {

/// Holds one tile at a time. A tile's bytes depend on no other tile once the range is given.
Result<> exportRaster(const Query& query, const ExportRequest& request, OutputSet& output,
                      ExportReport& report);

/// The first map goes to `file`, and each other beside it, with the last word of its name added.
Result<std::vector<Path>> exportMaps(const Query& query, const Path& file,
                                     const std::vector<const MapKind*>& maps, Warnings& warnings);

/// Numbers with NaN for voids, or a picture.
using MapArray = std::variant<std::shared_ptr<const Grid<float>>, std::shared_ptr<const Image>>;

/// What an export to GeoTIFF would hold. Where the evaluator has those very values, they are shared with it.
Result<MapArray> mapArrayOf(const Query& query, const std::string& map, std::optional<glm::ivec2> size,
                            Warnings& warnings);

/// From 0 to 65535 over the range. No value may be NaN.
Grid<std::uint16_t> toLevels(const Grid<float>& values, Range range);

/// NAME_SUFFIX.EXT, beside NAME.EXT.
Path withSuffix(const Path& file, std::string_view suffix, std::string_view extension);

} // namespace tilth
