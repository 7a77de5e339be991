#include "io/Kml.h"

#include "base/Text.h"
#include "geo/Crs.h"
#include "io/Attributes.h"
#include "io/Xml.h"

namespace tilth {
namespace {

/// Tuples of longitude, latitude and perhaps height. Blanks part the tuples, except next to a comma.
Result<Ring> parseCoordinates(const XmlFile& xml, pugi::xml_node element) {
    std::string text;
    for (const pugi::xml_node piece : element.children())
        text += piece.value();
    const std::string tight = fmt::format("{}", fmt::join(split(text, ','), ","));
    Ring points;
    for (const std::string_view tuple : words(tight)) {
        const auto numbers = split(tuple, ',');
        const auto longitude = parseNumber(numbers[0]);
        const auto latitude =
            numbers.size() == 2 || numbers.size() == 3 ? parseNumber(numbers[1]) : std::nullopt;
        if (!longitude || !latitude)
            return fail("'{:.60}' is not longitude,latitude", tuple).at(xml.placeOf(element));
        points.emplace_back(*longitude, *latitude);
    }
    return points;
}

std::string placemarkName(pugi::xml_node placemark) {
    pugi::xml_node name = childNamed(placemark, "name");
    for (const pugi::xml_node data : descendantsNamed(placemark, "SimpleData"))
        name = name ? name : data;
    return asPlainText(name.text().get());
}

std::string placemarkAttributes(pugi::xml_node placemark) {
    Attributes attributes = Attributes::object();
    for (const pugi::xml_node data : descendantsNamed(placemark, "SimpleData"))
        attributes[asPlainText(data.attribute("name").value())] = asPlainText(data.text().get());
    for (const pugi::xml_node data : descendantsNamed(placemark, "Data"))
        attributes[asPlainText(data.attribute("name").value())] =
            asPlainText(childNamed(data, "value").text().get());
    return formatAttributes(attributes);
}

/// A gx:Track has an element for each place, with blanks between its numbers.
Result<Ring> parseTrack(const XmlFile& xml, pugi::xml_node track) {
    Ring line;
    for (const pugi::xml_node place : descendantsNamed(track, "coord")) {
        const auto numbers = words(place.text().get(), " ,\t\r\n");
        if (numbers.size() == 1 ||
            (!numbers.empty() && (!parseNumber(numbers[0]) || !parseNumber(numbers[1]))))
            return fail("'{:.60}' is not a longitude and a latitude", place.text().get())
                .at(xml.placeOf(place));
        if (!numbers.empty())
            line.emplace_back(*parseNumber(numbers[0]), *parseNumber(numbers[1]));
    }
    return line;
}

/// AgOpenGPS lists each obstacle after the field, with no name, in a folder called Boundaries. False if this
/// is none.
bool addAsObstacle(const Boundary& shape, std::vector<Boundary>& before) {
    if (!shape.name.empty() || shape.region.empty() || before.empty() || before.back().region.empty())
        return false;
    Polygon& field = before.back().region.parts.back();
    if (!liesWithin(shape.region.parts[0][0], field[0]))
        return false;
    field.push_back(shape.region.parts[0][0]);
    return true;
}

Result<> addRings(const XmlFile& xml, pugi::xml_node holder, bool holes, Boundary& boundary) {
    for (const pugi::xml_node coordinates : descendantsNamed(holder, "coordinates")) {
        TILTH_TRY(Ring ring, parseCoordinates(xml, coordinates));
        boundary.addRing(std::move(ring), holes);
    }
    return {};
}

} // namespace

Result<KmlContent> parseKml(std::string_view bytes) {
    XmlFile xml;
    TILTH_CHECK(xml.parse(bytes));
    KmlContent content;
    int number = 0;
    bool hasBoundariesFolder = false;
    for (const pugi::xml_node placemark : descendantsNamed(xml.root().root(), "Placemark")) {
        Boundary area{std::to_string(++number), placemarkName(placemark), std::string(wgs84)};
        area.attributes = placemarkAttributes(placemark);
        for (const pugi::xml_node polygon : descendantsNamed(placemark, "Polygon")) {
            TILTH_CHECK(addRings(xml, childNamed(polygon, "outerBoundaryIs"), false, area));
            for (const pugi::xml_node inner : descendantsNamed(polygon, "innerBoundaryIs"))
                TILTH_CHECK(addRings(xml, inner, true, area));
        }
        for (const char* line : {"LineString", "LinearRing"})
            for (const pugi::xml_node element : descendantsNamed(placemark, line))
                if (!localName(element.parent()).ends_with("BoundaryIs")) {
                    TILTH_TRY(area.lines.emplace_back(),
                              parseCoordinates(xml, childNamed(element, "coordinates")));
                }
        for (const pugi::xml_node track : descendantsNamed(placemark, "Track")) {
            TILTH_TRY(area.lines.emplace_back(), parseTrack(xml, track));
        }
        for (const pugi::xml_node point : descendantsNamed(placemark, "Point")) {
            TILTH_TRY(const Ring places, parseCoordinates(xml, childNamed(point, "coordinates")));
            for (const Point place : places) {
                content.points.push_back({area.name, place, {}, area.attributes});
                area.lines.push_back({place});
            }
        }
        std::erase(area.lines, Ring{});
        const std::string_view folder = childNamed(placemark.parent(), "name").text().get();
        hasBoundariesFolder = hasBoundariesFolder || folder == "Boundaries";
        // Its Sections are the strips that have been worked.
        if ((folder == "Boundaries" && addAsObstacle(area, content.boundaries)) ||
            (folder == "Sections" && hasBoundariesFolder))
            continue;
        if (!area.region.empty() || !area.lines.empty())
            content.boundaries.push_back(std::move(area));
    }
    return content;
}

} // namespace tilth
