#pragma once

#include "io/Boundaries.h"
#include "io/Waypoints.h"

namespace tilth {

struct KmlContent {
    std::vector<Boundary> boundaries;
    std::vector<Waypoint> points;
};

/// GDAL's KML drivers keep only one ring of an innerBoundaryIs that has several, as Google Earth writes them.
Result<KmlContent> parseKml(std::string_view bytes);
/// Tracks and routes as lines. The points are its waypoints, or else its routes' points.
Result<KmlContent> parseGpx(std::string_view bytes);

} // namespace tilth
