#include "base/Text.h"
#include "geo/Crs.h"
#include "io/Kml.h"
#include "io/OgrReader.h"
#include "io/Table.h"
#include "io/Waypoints.h"
#include "io/Xml.h"

namespace tilth {
namespace {

Result<WaypointSet> parseGpx(std::string_view bytes) {
    XmlFile xml;
    TILTH_CHECK(xml.parse(bytes));
    WaypointSet set{.crs = std::string(wgs84)};
    for (const char* element : {"wpt", "rtept"}) {
        for (const pugi::xml_node point : descendantsNamed(xml.root(), element)) {
            const auto longitude = parseNumber(point.attribute("lon").value());
            const auto latitude = parseNumber(point.attribute("lat").value());
            if (!longitude || !latitude)
                return fail("a waypoint needs numbers in lat and lon").at(xml.placeOf(point));
            set.points.push_back(
                {asPlainText(childNamed(point, "name").text().get()), {*longitude, *latitude}});
        }
        if (!set.points.empty())
            break;
    }
    return set;
}

/// Undoes the apostrophe that keeps a spreadsheet from taking a name for a formula.
std::string nameInCell(std::string_view cell) {
    return asPlainText(cell.size() > 1 && cell[0] == '\'' && cell.find_first_of("=+-@") == 1 ? cell.substr(1)
                                                                                             : cell);
}

Result<WaypointSet> readWaypointTable(const Path& file, bool canUseDegrees) {
    using Names = std::vector<std::string_view>;
    TILTH_TRY(const Table table, Table::read(file, 2));
    struct Columns {
        std::optional<int> x;
        std::optional<int> y;
        PointFrame frame;
    };
    const Columns degrees{table.column(longitudeNames), table.column(latitudeNames), PointFrame::Named};
    const std::array choices{
        canUseDegrees ? degrees : Columns{},
        Columns{table.column(Names{"eastm"}), table.column(Names{"northm"}), PointFrame::Scene},
        Columns{table.column(eastingNames), table.column(northingNames), PointFrame::Unnamed}, degrees};
    const auto* chosen =
        std::ranges::find_if(choices, [](const Columns& columns) { return columns.x && columns.y; });
    if (chosen == choices.end())
        return fail(
            "{}: the table needs a row of headings that names lon and lat, or easting and northing; {}",
            file.string(),
            table.headings().empty() ? "it has none"
                                     : fmt::format("it has {}", fmt::join(table.headings(), ", ")));
    std::optional<int> names =
        table.column(Names{"id", "sensorid", "sourceid", "stationid", "name", "sensorname", "sensor",
                           "station", "site", "label", "probe"});
    if (!names && std::ranges::none_of(
                      choices, [](const Columns& columns) { return columns.x == 0 || columns.y == 0; }))
        names = 0;

    WaypointSet set{.frame = chosen->frame,
                    .crs = chosen->frame == PointFrame::Named ? std::string(wgs84) : ""};
    for (size_t row = 0; row < table.rows(); ++row) {
        TILTH_TRY(const double x, table.number(row, *chosen->x));
        TILTH_TRY(const double y, table.number(row, *chosen->y));
        set.points.push_back({names ? nameInCell(table.text(row, *names)) : "", {x, y}});
    }
    return set;
}

Result<WaypointSet> readWaypointMember(const Package& package, const Path& member) {
    const std::string extension = extensionOf(member);
    if (extension != ".kml" && extension != ".gpx")
        return readOgrWaypoints(package, member);
    TILTH_TRY(const std::string text, package.read(member));
    if (extension == ".gpx")
        return parseGpx(text);
    TILTH_TRY(KmlContent content, parseKml(text));
    return WaypointSet{std::move(content.points), PointFrame::Named, std::string(wgs84)};
}

} // namespace

Result<WaypointSet> readWaypoints(const Path& file, bool canUseDegrees) {
    if (const std::string extension = extensionOf(file);
        extension == ".csv" || extension == ".tsv" || extension == ".txt")
        return readWaypointTable(file, canUseDegrees);
    TILTH_TRY(const Package package, Package::open(file));
    const auto holdsPoints = [](const Path& member) {
        return std::ranges::count(std::array{".kml", ".gpx", ".shp", ".gpkg", ".geojson"},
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
