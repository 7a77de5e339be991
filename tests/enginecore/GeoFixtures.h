#pragma once

#include "enginecore/Fixtures.h"

namespace tilth::test {

/// Makes a file with GDAL, as another program would.
struct RasterFile {
    Grid<float> values;
    std::optional<std::array<double, 6>> transform;
    std::string crs;
    std::optional<double> nodata;
    std::string type = "Float32";
    std::string driver = "GTiff";

    std::string write(const std::string& file) const;
    /// Each value is 65536 red + 256 green + blue.
    std::string writeRgb(const std::string& file) const;
};

template <class Compute>
Grid<float> gridOf(int columns, int rows, Compute value) {
    Grid<float> grid(columns, rows);
    for (int row = 0; row < rows; ++row)
        for (int column = 0; column < columns; ++column)
            grid(column, row) = float(value(column, row));
    return grid;
}

/// By GDAL, with east or longitude first.
Point reprojected(Point point, const std::string& from, const std::string& to);
/// As ogr2ogr does, with its arguments.
void translateVector(const std::string& from, const std::string& to, std::vector<const char*> arguments);
void writeZip(const std::string& file, const std::vector<std::pair<std::string, std::string>>& members);
/// A feature collection of polygons, given as the text of their coordinates.
std::string geoJsonOf(const std::vector<std::string>& polygons, const std::string& crs = {});

class ImportTest : public CommandTest {
protected:
    /// Makes the scene anew, and gives `info` with the warnings and source of `new`.
    Json import(std::vector<std::string> flags);
    std::string importRefusal(std::vector<std::string> flags);
    /// The scene's heights, through a GeoTIFF.
    GdalRaster exportedHeights();
    static std::string warningsOf(const Json& report) { return report["warnings"].dump(); }
};

/// For tests on other people's files, which are skipped unless TILTH_SAMPLE_DATA names their folder.
class SampleDataTest : public ImportTest {
protected:
    void SetUp() override;
    static std::string sample(const std::string& name);
};

} // namespace tilth::test
