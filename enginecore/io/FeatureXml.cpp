#include "io/Features.h"

#include <pugixml.hpp>
#include <sstream>

namespace tilth {

namespace {

/// A tenth of a millimetre.
std::string inDegrees(double angle) {
    return fmt::format("{:.9f}", angle);
}

std::string xmlText(const pugi::xml_document& document) {
    std::ostringstream text;
    text << "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n";
    document.save(text, "  ", pugi::format_indent | pugi::format_no_declaration);
    return text.str();
}

pugi::xml_node appendElement(pugi::xml_node parent, const char* name,
                             std::initializer_list<std::pair<const char*, std::string>> attributes) {
    pugi::xml_node element = parent.append_child(name);
    for (const auto& [key, value] : attributes)
        element.append_attribute(key) = value.c_str();
    return element;
}

std::string kmlCoordinates(const Ring& points, bool closes) {
    std::string text;
    for (size_t at = 0; at < points.size() + size_t(closes); ++at)
        text += fmt::format("{}{},{}", at > 0 ? " " : "", inDegrees(points[at % points.size()].x),
                            inDegrees(points[at % points.size()].y));
    return text;
}

void appendGpxPoint(pugi::xml_node parent, const char* element, const Feature& point) {
    pugi::xml_node waypoint = appendElement(
        parent, element, {{"lat", inDegrees(point.place.y)}, {"lon", inDegrees(point.place.x)}});
    if (const Attributes height = point.attributes.value("elevation_m", Attributes()); height.is_number())
        waypoint.append_child("ele").text() = fmt::format("{:.3f}", height.get<double>()).c_str();
    waypoint.append_child("name").text() = point.name.c_str();
    std::vector<std::string> facts;
    for (const auto& entry : point.attributes.items())
        if (const std::string& key = entry.key(); !attributeText(entry.value()).empty() && key != "id" &&
                                                  key != "name" && key != "kind" && key != "elevation_m")
            facts.push_back(fmt::format("{}: {}", key, attributeText(entry.value())));
    waypoint.append_child("desc").text() = fmt::format("{}", fmt::join(facts, "; ")).c_str();
    waypoint.append_child("type").text() = point.attributes.value("kind", "").c_str();
}

/// The standard allows 32 letters.
std::string designatorOf(std::string name) {
    for (size_t at = 0, letters = 0; at < name.size(); ++at)
        if ((name[at] & 0xc0) != 0x80 && ++letters > 32)
            name.resize(at);
    return name;
}

} // namespace

std::string encodeKml(const std::string& layer, std::span<const Feature> features) {
    pugi::xml_document document;
    pugi::xml_node folder = appendElement(document, "kml", {{"xmlns", "http://www.opengis.net/kml/2.2"}})
                                .append_child("Document");
    folder.append_child("name").text() = layer.c_str();
    for (const Feature& feature : features) {
        pugi::xml_node placemark = folder.append_child("Placemark");
        placemark.append_child("name").text() = feature.name.c_str();
        const pugi::xml_node data = placemark.append_child("ExtendedData");
        for (const auto& entry : feature.attributes.items())
            if (entry.key() != "name" && !entry.value().is_null())
                appendElement(data, "Data", {{"name", entry.key()}}).append_child("value").text() =
                    attributeText(entry.value()).c_str();
        pugi::xml_node shapes = placemark.append_child(feature.area.empty() ? "Point" : "MultiGeometry");
        if (feature.area.empty())
            shapes.append_child("coordinates").text() = kmlCoordinates({feature.place}, false).c_str();
        for (const Polygon& part : feature.area.parts)
            for (pugi::xml_node polygon = shapes.append_child("Polygon"); const Ring& ring : part)
                polygon.append_child(&ring == part.data() ? "outerBoundaryIs" : "innerBoundaryIs")
                    .append_child("LinearRing")
                    .append_child("coordinates")
                    .text() = kmlCoordinates(ring, true).c_str();
    }
    return xmlText(document);
}

std::string encodeGpx(std::span<const Feature> points, const std::vector<int>& route) {
    pugi::xml_document document;
    pugi::xml_node gpx = appendElement(
        document, "gpx",
        {{"version", "1.1"}, {"creator", "Tilth"}, {"xmlns", "http://www.topografix.com/GPX/1/1"}});
    for (const Feature& point : points)
        appendGpxPoint(gpx, "wpt", point);
    if (route.size() > 1) {
        pugi::xml_node way = gpx.append_child("rte");
        way.append_child("name").text() = "Walking route";
        for (const int stop : route)
            appendGpxPoint(way, "rtept", points[stop]);
    }
    return xmlText(document);
}

std::string encodeIsoxml(std::span<const Feature> fields, std::span<const Feature> points) {
    const auto ownerOf = [&](const Feature& point) {
        return std::ranges::min_element(fields, {}, [&](const Feature& field) {
            return std::pair(point.attributes.value("field", Attributes()) != field.name,
                             glm::distance(field.area.extent().centre(), point.place));
        });
    };
    pugi::xml_document document;
    const pugi::xml_node root = appendElement(document, "ISO11783_TaskData",
                                              {{"VersionMajor", "4"},
                                               {"VersionMinor", "2"},
                                               {"ManagementSoftwareManufacturer", "Tilth"},
                                               {"ManagementSoftwareVersion", "1"},
                                               {"DataTransferOrigin", "1"}});
    std::vector<pugi::xml_node> partfields;
    for (const Feature& field : fields) {
        partfields.push_back(
            appendElement(root, "PFD",
                          {{"A", fmt::format("PFD{}", partfields.size() + 1)},
                           {"C", designatorOf(field.name)},
                           {"D", fmt::format("{:.0f}", 1e4 * field.attributes.value("area_ha", 0.0))}}));
        for (const Polygon& part : field.area.parts)
            for (const pugi::xml_node polygon = appendElement(partfields.back(), "PLN", {{"A", "1"}});
                 const Ring& ring : part) {
                const pugi::xml_node line =
                    appendElement(polygon, "LSG", {{"A", &ring == part.data() ? "1" : "2"}});
                for (size_t at = 0; at <= ring.size(); ++at)
                    appendElement(line, "PNT",
                                  {{"A", "2"},
                                   {"C", inDegrees(ring[at % ring.size()].y)},
                                   {"D", inDegrees(ring[at % ring.size()].x)}});
            }
    }
    for (const Feature& point : points) // Type 5 is an obstacle.
        appendElement(partfields[ownerOf(point) - fields.begin()], "PNT",
                      {{"A", "5"},
                       {"B", designatorOf(point.name)},
                       {"C", inDegrees(point.place.y)},
                       {"D", inDegrees(point.place.x)}});
    return xmlText(document);
}

} // namespace tilth
