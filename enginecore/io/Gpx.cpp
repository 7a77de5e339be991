#include "base/Text.h"
#include "geo/Crs.h"
#include "io/Kml.h"
#include "io/Xml.h"

namespace tilth {

namespace {

Result<std::vector<Waypoint>> gpxPointsIn(const XmlFile& xml, pugi::xml_node holder,
                                          std::string_view element) {
    std::vector<Waypoint> points;
    for (const pugi::xml_node point : descendantsNamed(holder, element)) {
        const auto longitude = parseNumber(point.attribute("lon").value());
        const auto latitude = parseNumber(point.attribute("lat").value());
        if (!longitude || !latitude)
            return fail("a waypoint needs numbers in lat and lon").at(xml.placeOf(point));
        points.push_back({asPlainText(childNamed(point, "name").text().get()), {*longitude, *latitude}});
        if (childNamed(point, "type").text().get() == std::string_view("gateway"))
            points.back().attributes = R"({"kind":"gateway"})";
    }
    return points;
}

} // namespace

Result<KmlContent> parseGpx(std::string_view bytes) {
    XmlFile xml;
    TILTH_CHECK(xml.parse(bytes));
    KmlContent content;
    TILTH_TRY(content.points,
              gpxPointsIn(xml, xml.root(), descendantsNamed(xml.root(), "wpt").empty() ? "rtept" : "wpt"));
    for (const auto& [kind, element] : {std::pair{"trk", "trkpt"}, {"rte", "rtept"}})
        for (const pugi::xml_node way : descendantsNamed(xml.root(), kind)) {
            Boundary shape{std::to_string(content.boundaries.size() + 1),
                           asPlainText(childNamed(way, "name").text().get()), std::string(wgs84)};
            const std::vector<pugi::xml_node> segments = descendantsNamed(way, "trkseg");
            for (const pugi::xml_node segment : segments.empty() ? std::vector{way} : segments) {
                TILTH_TRY(const std::vector<Waypoint> points, gpxPointsIn(xml, segment, element));
                std::ranges::transform(points, std::back_inserter(shape.lines.emplace_back()),
                                       &Waypoint::place);
            }
            std::erase(shape.lines, Ring{});
            content.boundaries.push_back(std::move(shape));
        }
    return content;
}

} // namespace tilth
