#pragma once

#include "base/Settings.h"
#include "geo/Crs.h"

namespace tilth {

/// Where a scene lies on the earth. Its axes are those of a projected system that is true to the ground
/// there.
struct Georeference {
    std::string crs; ///< Empty for a local grid, such as that of a file which named none.
    double easting = 0;
    double northing = 0;

    static const Kind& kind();
    Result<> check() const;

    double metresPerUnit() const { return crs.empty() ? 1 : Crs::parse(crs)->metresPerUnit; }
    Point toCrs(Point scene) const { return Point(easting, northing) + scene / metresPerUnit(); }
    Point toScene(Point inCrs) const { return (inCrs - Point(easting, northing)) * metresPerUnit(); }
};

/// Gives nothing for a point that has no place in the other frame.
using PointMap = std::function<std::optional<Point>(Point)>;

/// Between a scene's metres and another system. An empty `crs` stands for the scene's own.
Result<PointMap> mapFromScene(const Georeference& scene, std::string_view crs);
Result<PointMap> mapToScene(const Georeference& scene, std::string_view crs);

/// Nothing if any point has no place.
std::optional<Region> mapRegion(Region region, const PointMap& map);
/// The extent of the extent's outline, which may curve.
std::optional<Extent> mapExtent(const Extent& extent, const PointMap& map);

/// Geodesic where the scene has a coordinate system.
double hectaresOf(const Region& region, const Georeference& scene);

} // namespace tilth
