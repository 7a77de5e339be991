#pragma once

#include "base/Region.h"

#include <memory>

// Coordinate systems, by PROJ, which never uses the network here. Points are always east (or longitude)
// first.
namespace tilth {

constexpr std::string_view wgs84 = "EPSG:4326";

/// The horizontal part of a coordinate system.
struct Crs {
    std::string definition; ///< "EPSG:N" where that is the same system; otherwise one line of WKT.
    std::string name;
    bool geographic = false;
    double metresPerUnit = 1; ///< Of a projected system's axes.
    std::optional<double> metresPerHeightUnit;

    /// From an EPSG code, WKT or a PROJ string.
    static Result<Crs> parse(std::string_view text);
    /// The UTM zone of a longitude and latitude.
    static Crs utm(Point lonLat);
    /// A transverse Mercator with true north and true scale at that place.
    static Crs centredOn(Point lonLat);

    /// The code, if it has one, and the name.
    std::string label() const;
    std::string wkt() const;
};

/// Any thread may use it, but they take turns.
class CrsTransform {
public:
    static Result<CrsTransform> between(std::string_view from, std::string_view to);

    /// Nothing for a point that the systems cannot express.
    std::optional<Point> operator()(Point point) const;

private:
    struct Operation;
    std::shared_ptr<Operation> operation_; // Null between equal systems.
};

/// The most by which a projected system's lengths differ from the ground's within the extent; 0.001 is 0.1%.
Result<double> scaleError(const Crs& crs, const Extent& extent);

/// Metres over the WGS 84 ellipsoid.
double geodesicDistance(Point fromLonLat, Point toLonLat);
double geodesicArea(const Region& lonLat);

/// Whether the numbers could be longitudes and latitudes.
bool fitsDegrees(const Extent& extent);

} // namespace tilth
