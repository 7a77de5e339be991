#pragma once

#include "io/Boundaries.h"
#include "io/Package.h"
#include "io/Samples.h"
#include "io/Waypoints.h"

// GeoJSON, Shapefile, GeoPackage and GML. Messages do not name the file.
namespace tilth {

Result<std::vector<Boundary>> readOgrBoundaries(const Package& package, const Path& member);
Result<WaypointSet> readOgrWaypoints(const Package& package, const Path& member);
/// `column` may be empty if only one holds numbers.
Result<Samples> readOgrSamples(const Package& package, const Path& member, const std::string& column);

} // namespace tilth
