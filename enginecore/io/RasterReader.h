#pragma once

#include "base/Job.h"
#include "geo/GridPlacement.h"
#include "io/Files.h"
#include "io/table/Columns.h"

#include <memory>

namespace tilth {

/// What a raster's values stand for.
enum class Coding {
    Lengths,
    Levels8,  ///< 0 to 255, over a range that the file does not give.
    Levels16, ///< 0 to 65535, likewise.
    Rgb,      ///< 65536 red + 256 green + blue.
};

/// What a file says of itself. Nothing here is guessed.
struct RasterHeader {
    std::string format;
    int columns = 0;
    int rows = 0;
    Coding coding = Coding::Lengths;
    std::optional<GridPlacement> placement;
    std::string crs;        ///< As WKT; empty if it names none.
    std::string heightUnit; ///< As the file spells it.
    std::optional<double> nodata;
    double scale = 1; ///< A height is the stored value times this, plus the offset.
    double offset = 0;
    int bands = 1;

    Window whole() const { return {0, 0, columns, rows}; }
};

/// An open raster. Messages name the file. Copies share it, and only one thread at a time may read.
struct RasterSource {
    RasterHeader header;
    /// Stored values, with NaN for declared voids. A size below the window's picks the nearest samples.
    std::function<Result<Grid<float>>(const Window& window, glm::ivec2 size, const Job& job)> read;

    /// Of a point cloud: how far its highest returns stand above the ground, on the same grid and in the same
    /// unit. Otherwise null.
    std::shared_ptr<const Grid<float>> canopy;

    /// For formats that can only be read whole.
    static RasterSource inMemory(RasterHeader header, Grid<float> values);
};

/// What a headerless file cannot tell.
struct RawLayout {
    std::optional<glm::ivec2> size; ///< Square, if left out.
    std::optional<int> bits;        ///< 8, 16, or 32 for floats; by the extension, if left out.
    bool bigEndian = false;
};

/// How loose points become a grid.
struct PointOptions {
    std::optional<double> cell;     ///< Metres; it follows from their spacing, if left out.
    std::optional<std::string> crs; ///< In place of their own. Empty for plain metres.
    std::optional<double> nodata;
    TableOptions tables;
    Job job;
};

/// Opens any elevation format, by its content where that is possible, and also from an archive. Several files
/// are tiles of one model.
Result<RasterSource> openRasters(const std::vector<Path>& files, const RawLayout& layout,
                                 const PointOptions& points, Warnings& warnings);
inline Result<RasterSource> openRaster(const Path& file, const RawLayout& layout, Warnings& warnings) {
    return openRasters({file}, layout, {}, warnings);
}

Result<RasterSource> openRawRaster(const Path& file, const RawLayout& layout, Warnings& warnings);
Result<RasterSource> openExrRaster(const Path& file);
Result<RasterSource> openAscRaster(const Path& file);
Result<RasterSource> openHdrRaster(const Path& file);
Result<RasterSource> openXyzRaster(const Path& file, const PointOptions& options, Warnings& warnings);
Result<RasterSource> openLasRaster(const std::vector<Path>& files, const PointOptions& options,
                                   Warnings& warnings);
Result<RasterSource> openGdalRaster(const Path& file, Warnings& warnings);

/// Refuses a grid that is too small, or too large to hold.
Result<> checkRasterSize(double columns, double rows);

} // namespace tilth
