#pragma once

#include "base/Job.h"
#include "geo/GridPlacement.h"
#include "io/Files.h"

// These write straight to the file, so call them through an OutputSet. Messages give the cause only.
namespace tilth {

/// What the formats of a GIS hold besides the values.
struct RasterPlace {
    GridPlacement placement;
    std::string crs;              ///< As WKT; may be empty.
    std::optional<double> nodata; ///< Written in place of NaN.
    std::string unit;
};

Result<> writePng(const Path& file, const Grid<std::uint16_t>& grey, const Job& job);
Result<> writePng(const Path& file, const Grid<std::uint8_t>& grey, const Job& job);
/// The alpha channel is left out where all is opaque.
Result<> writePng(const Path& file, const Image& image, const Job& job);
Result<std::string> encodePng(const Image& image, const Job& job);
/// For a data URL.
std::string base64(std::string_view bytes);

Result<> writeGeoTiff(const Path& file, Grid<float> values, const RasterPlace& place, const Job& job);
Result<> writeGeoTiff(const Path& file, const Image& image, const RasterPlace& place, const Job& job);

/// Its cells must be square. The coordinate system goes in a file of its own: see prjText.
Result<> writeAsc(const Path& file, const Grid<float>& values, const RasterPlace& place, const Job& job);
std::string prjText(const std::string& crs);

/// 32-bit floats, the same in red, green and blue.
Result<> writeExr(const Path& file, const Grid<float>& values);

/// Headerless and little-endian.
Result<> writeRaw(const Path& file, const Grid<std::uint16_t>& grey);
Result<> writeRaw(const Path& file, const Grid<float>& values);

} // namespace tilth
