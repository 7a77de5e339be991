// ISO 11783-10 task data. A part field (PFD) has polygons (PLN) of line strings (LSG) of points (PNT), and
// XFR names another file whose content belongs here. Attributes are single letters.

#include "base/Text.h"
#include "geo/Crs.h"
#include "geo/RegionIndex.h"
#include "io/Boundaries.h"
#include "io/Xml.h"

namespace tilth {
namespace {

Result<Ring> readLineString(const XmlFile& xml, pugi::xml_node line) {
    Ring ring;
    for (const pugi::xml_node point : line.children("PNT")) {
        const auto north = parseNumber(point.attribute("C").value());
        const auto east = parseNumber(point.attribute("D").value());
        if (point.attribute("J") && !(north && east))
            return fail("these points are kept in a binary file, which Tilth does not read; export them as "
                        "XML")
                .at(xml.placeOf(point));
        if (!north || !east)
            return fail("a PNT needs its latitude in C and its longitude in D").at(xml.placeOf(point));
        ring.emplace_back(*east, *north);
    }
    return ring;
}

Result<Boundary> readPartField(const XmlFile& xml, pugi::xml_node field) {
    constexpr int boundaryPolygon = 1;
    constexpr int outerRing = 1;
    constexpr int innerRing = 2;
    Boundary boundary{field.attribute("A").value(), asPlainText(field.attribute("C").value()),
                      std::string(wgs84)};
    Boundary holes;
    for (const pugi::xml_node polygon : field.children("PLN"))
        for (const pugi::xml_node line : polygon.children("LSG")) {
            const int role = line.attribute("A").as_int();
            if (polygon.attribute("A").as_int() != boundaryPolygon ||
                (role != outerRing && role != innerRing))
                continue;
            TILTH_TRY(Ring ring, readLineString(xml, line));
            if (!ring.empty())
                (role == outerRing ? boundary : holes).addRing(std::move(ring), false);
        }
    // Terminals list holes in any order and in any polygon, so each goes to the outer ring that it lies in.
    for (Polygon& part : boundary.region.parts) {
        const RegionIndex outer(Region{{part}});
        for (const Polygon& hole : holes.region.parts)
            if (std::abs(signedArea(hole[0])) < std::abs(signedArea(part[0])) &&
                std::ranges::any_of(hole[0], [&](Point point) { return outer.contains(point); }))
                part.push_back(hole[0]);
    }
    boundary.unclosed = false; // The standard lets a ring close itself.
    return boundary;
}

Result<> addPartFields(const XmlFile& xml, std::vector<Boundary>& boundaries) {
    for (const pugi::xml_node field : xml.root().children("PFD")) {
        TILTH_TRY(Boundary boundary, readPartField(xml, field));
        if (!boundary.region.empty())
            boundaries.push_back(std::move(boundary));
    }
    return {};
}

} // namespace

Result<std::vector<Boundary>> parseIsoxmlBoundaries(std::string_view taskData,
                                                    const SiblingReader& readSibling) {
    XmlFile xml;
    TILTH_CHECK(xml.parse(taskData));
    if (localName(xml.root()) != "ISO11783_TaskData" && localName(xml.root()) != "XFC")
        return fail("this XML is not ISOXML task data; its root is <{}>", xml.root().name());
    std::vector<Boundary> boundaries;
    TILTH_CHECK(addPartFields(xml, boundaries));
    for (const pugi::xml_node reference : xml.root().children("XFR")) {
        const std::string name = std::string(reference.attribute("A").value()) + ".XML";
        if (!name.starts_with("PFD"))
            continue;
        TILTH_TRY(const std::string bytes, readSibling(name));
        XmlFile external;
        TILTH_CHECK(external.parse(bytes).at(name));
        TILTH_CHECK(addPartFields(external, boundaries).at(name));
    }
    return boundaries;
}

} // namespace tilth
