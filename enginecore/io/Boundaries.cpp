#include "io/Boundaries.h"

#include "base/Text.h"
#include "geo/Crs.h"
#include "io/Kml.h"
#include "io/OgrReader.h"
#include "io/table/PointTable.h"
#include "io/table/Sheets.h"

namespace tilth {
namespace {

/// The points in their order as one outline, or else each by itself.
std::vector<Boundary> shapesOfPoints(const std::vector<Waypoint>& points, const std::string& crs,
                                     bool areCorners) {
    std::vector<Boundary> shapes;
    Ring corners;
    for (const Waypoint& point : points)
        if (areCorners)
            corners.push_back(point.place);
        else
            shapes.push_back({.id = std::to_string(shapes.size() + 1),
                              .name = point.name,
                              .crs = crs,
                              .lines = {{point.place}}});
    if (corners.size() > 2) {
        shapes.emplace_back("1", "", crs).addRing(corners, false);
        shapes.back().unclosed = false; // Nobody lists a corner twice.
    }
    return shapes;
}

Result<std::vector<Boundary>> readBoundaryMember(const Package& package, const Path& member,
                                                 bool wantsAreas) {
    const std::string extension = extensionOf(member);
    if (extension != ".kml" && extension != ".xml" && extension != ".gpx")
        return readOgrBoundaries(package, member);
    TILTH_TRY(const std::string text, package.read(member));
    if (extension == ".xml" && text.substr(0, 4000).find("opengis.net/gml") != std::string::npos)
        return readOgrBoundaries(package, member);
    if (extension != ".xml") {
        TILTH_TRY(KmlContent content, extension == ".gpx" ? parseGpx(text) : parseKml(text));
        if (extension == ".gpx" && content.boundaries.empty())
            return shapesOfPoints(content.points, std::string(wgs84), wantsAreas);
        return std::move(content.boundaries);
    }
    return parseIsoxmlBoundaries(
        text, [&](const std::string& name) { return package.read(member.parent_path() / name); });
}

bool holdsBoundaries(const Path& member) {
    const std::string extension = extensionOf(member);
    return extension == ".shp" || extension == ".gpkg" || extension == ".kml" || extension == ".geojson" ||
           extension == ".gml" || extension == ".gpx" ||
           lowerCase(member.filename().string()) == "taskdata.xml";
}

} // namespace

void Boundary::addRing(Ring ring, bool isHole) {
    if (ring.size() > 1 && ring.front() == ring.back())
        ring.pop_back();
    else
        unclosed = true;
    if (!isHole || region.empty())
        region.parts.emplace_back();
    region.parts.back().push_back(std::move(ring));
}

namespace {

Result<std::vector<Boundary>> readPackage(const Path& file, bool wantsAreas) {
    TILTH_TRY(const Package package, Package::open(file));
    const std::vector<Path> members = package.find(holdsBoundaries);
    std::vector<Boundary> all;
    for (const Path& member : members) {
        TILTH_TRY(std::vector<Boundary> found,
                  readBoundaryMember(package, member, wantsAreas).at(package.placeOf(member)));
        for (Boundary& boundary : wantsAreas ? areasAmong(std::move(found)) : std::move(found)) {
            if (members.size() > 1)
                boundary.id = fmt::format("{}:{}", Path(member).replace_extension().string(), boundary.id);
            all.push_back(std::move(boundary));
        }
    }
    if (all.empty())
        return fail("{}: there is no field in it: {}", file.string(),
                    members.empty() ? "it holds no .shp, .gpkg, .kml, .gml, .gpx, .geojson or TASKDATA.XML"
                                    : "none of its features is a polygon");
    return all;
}

} // namespace

Result<std::vector<Boundary>> readBoundaries(const Path& file, const TableOptions& tables) {
    if (!isTableFile(file))
        return readPackage(file, true);
    Warnings remarks;
    TILTH_TRY(const WaypointSet set, readWaypointTable(file, true, tables, remarks));
    std::vector<Boundary> shapes = shapesOfPoints(set.points, set.crs, true);
    if (shapes.empty())
        return fail("{}: an outline needs at least three corners", file.string());
    shapes[0].remarks = remarks;
    return shapes;
}

Result<std::vector<Boundary>> readShapes(const Path& file) {
    return readPackage(file, false);
}

} // namespace tilth
