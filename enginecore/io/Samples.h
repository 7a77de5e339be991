#pragma once

#include "io/Waypoints.h"

namespace tilth {

/// One column of a file of points or polygons.
struct Samples {
    std::string column;
    PointFrame frame = PointFrame::Named;
    std::string crs;
    std::vector<Point> places;
    std::vector<double> values;
    std::vector<std::pair<Region, std::string>> areas;
    size_t missing = 0; ///< Points with no number.
    size_t texts = 0;   ///< Of those, the ones that have something else.
    std::string firstText;

    /// With NaN, `text` is what stands in place of the number.
    void add(Point place, double value, std::string_view text);
};

/// From a table, GeoJSON, Shapefile, GeoPackage or GML. `column` may be empty if there is only one to choose.
Result<Samples> readSamples(const Path& file, const std::string& column, bool canUseDegrees,
                            const TableOptions& options, Warnings& warnings);

/// The end of this message is the choice, with commas between.
Error noSuchColumn(const std::string& wanted, const std::vector<std::string>& columns);

} // namespace tilth
