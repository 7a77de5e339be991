#include "base/Text.h"
#include "geo/Crs.h"
#include "io/Kml.h"
#include "io/OgrReader.h"
#include "io/Waypoints.h"
#include "io/table/PointTable.h"
#include "io/table/Sheets.h"

namespace tilth {
namespace {

Result<WaypointSet> readWaypointMember(const Package& package, const Path& member) {
    const std::string extension = extensionOf(member);
    if (extension != ".kml" && extension != ".gpx")
        return readOgrWaypoints(package, member);
    TILTH_TRY(const std::string text, package.read(member));
    TILTH_TRY(KmlContent content, extension == ".gpx" ? parseGpx(text) : parseKml(text));
    return WaypointSet{std::move(content.points), PointFrame::Named, std::string(wgs84)};
}

} // namespace

Result<WaypointSet> readWaypoints(const Path& file, bool canUseDegrees, const TableOptions& options,
                                  Warnings& warnings) {
    if (isTableFile(file))
        return readWaypointTable(file, canUseDegrees, options, warnings);
    TILTH_TRY(const Package package, Package::open(file));
    const auto holdsPoints = [](const Path& member) {
        return std::ranges::count(std::array{".kml", ".gpx", ".shp", ".gpkg", ".geojson", ".gml"},
                                  extensionOf(member)) > 0;
    };
    for (const Path& member : package.find(holdsPoints)) {
        TILTH_TRY(WaypointSet set, readWaypointMember(package, member).at(package.placeOf(member)));
        if (!set.points.empty())
            return set;
    }
    return fail("{}: there are no points in it", file.string());
}

} // namespace tilth
