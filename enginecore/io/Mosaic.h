#pragma once

#include "io/RasterReader.h"

namespace tilth {

struct Tile {
    Path file;
    bool isFromArchive =
        false; ///< Then the user did not pick it, and it may be another product of the same place.
    RasterSource source;
};

/// One raster over all the tiles, with the finest one's cells. Where they overlap, the first with a value
/// counts.
Result<RasterSource> mosaicOf(const std::vector<Tile>& tiles, Warnings& warnings);

} // namespace tilth
