#pragma once

#include "base/Region.h"
#include "io/Files.h"
#include "io/table/Columns.h"

#include <span>

namespace tilth {

struct Waypoint {
    std::string name; ///< May be empty when read.
    Point place{};
    std::optional<double> height;
    std::string attributes; ///< A JSON object, or nothing.
};

/// What a file's coordinates are in.
enum class PointFrame {
    Named,   ///< The system that `crs` names.
    Unnamed, ///< Eastings and northings of a system that the file does not name.
    Scene,   ///< Metres from a terrain's centre, as Tilth writes them.
};

struct WaypointSet {
    std::vector<Waypoint> points;
    PointFrame frame = PointFrame::Named;
    std::string crs;
};

/// From a table, GPX, KML, GeoJSON, GeoPackage or Shapefile. Of a table's columns, longitude and latitude win
/// if they can be used. It finds at least one point, or fails.
Result<WaypointSet> readWaypoints(const Path& file, bool canUseDegrees, const TableOptions& options,
                                  Warnings& warnings);

} // namespace tilth
