#include "io/Gdal.h"
#include "io/Waypoints.h"

#include <nlohmann/json.hpp>
#include <ogrsf_frmts.h>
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

} // namespace

std::string encodeGeoJson(std::span<const Waypoint> points) {
    using Json = nlohmann::ordered_json;
    Json features = Json::array();
    for (const Waypoint& point : points) {
        const Point place = glm::round(point.place * 1e9) / 1e9;
        features.push_back(
            {{"type", "Feature"},
             {"properties",
              {{"id", point.name},
               {"name", point.name},
               {"elevation_m", point.height ? Json(std::round(*point.height * 1e3) / 1e3) : Json()}}},
             {"geometry", {{"type", "Point"}, {"coordinates", {place.x, place.y}}}}});
    }
    return Json{{"type", "FeatureCollection"}, {"features", features}}.dump(1, ' ', false,
                                                                            Json::error_handler_t::replace) +
           '\n';
}

std::string encodeKml(std::span<const Waypoint> points) {
    pugi::xml_document document;
    pugi::xml_node kml = document.append_child("kml");
    kml.append_attribute("xmlns") = "http://www.opengis.net/kml/2.2";
    pugi::xml_node folder = kml.append_child("Document");
    folder.append_child("name").text() = "sensors";
    for (const Waypoint& point : points) {
        pugi::xml_node placemark = folder.append_child("Placemark");
        placemark.append_child("name").text() = point.name.c_str();
        placemark.append_child("Point").append_child("coordinates").text() =
            (inDegrees(point.place.x) + ',' + inDegrees(point.place.y)).c_str();
    }
    return xmlText(document);
}

std::string encodeGpx(std::span<const Waypoint> points) {
    pugi::xml_document document;
    pugi::xml_node gpx = document.append_child("gpx");
    gpx.append_attribute("version") = "1.1";
    gpx.append_attribute("creator") = "Tilth";
    gpx.append_attribute("xmlns") = "http://www.topografix.com/GPX/1/1";
    for (const Waypoint& point : points) {
        pugi::xml_node waypoint = gpx.append_child("wpt");
        waypoint.append_attribute("lat") = inDegrees(point.place.y).c_str();
        waypoint.append_attribute("lon") = inDegrees(point.place.x).c_str();
        if (point.height)
            waypoint.append_child("ele").text() = fmt::format("{:.3f}", *point.height).c_str();
        waypoint.append_child("name").text() = point.name.c_str();
    }
    return xmlText(document);
}

Result<std::string> encodeGeoPackage(std::span<const Waypoint> points) {
    const GdalScope gdal;
    const MemoryFile file({}, ".gpkg");
    GDALDatasetUniquePtr dataset(
        gdalDriver("GPKG").Create(file.name().c_str(), 0, 0, 0, GDT_Unknown, nullptr));
    OGRSpatialReference system;
    system.importFromEPSG(4326);
    system.SetAxisMappingStrategy(OAMS_TRADITIONAL_GIS_ORDER);
    OGRLayer* layer = dataset ? dataset->CreateLayer("sensors", &system, wkbPoint) : nullptr;
    OGRFieldDefn id("id", OFTString);
    OGRFieldDefn elevation("elevation_m", OFTReal);
    bool fine = layer && layer->CreateField(&id) == OGRERR_NONE &&
                layer->CreateField(&elevation) == OGRERR_NONE && dataset->StartTransaction() == OGRERR_NONE;
    for (size_t index = 0; fine && index < points.size(); ++index) {
        OGRFeature feature(layer->GetLayerDefn());
        feature.SetField("id", points[index].name.c_str());
        if (points[index].height)
            feature.SetField("elevation_m", *points[index].height);
        feature.SetGeometryDirectly(new OGRPoint(points[index].place.x, points[index].place.y));
        fine = layer->CreateFeature(&feature) == OGRERR_NONE;
    }
    fine = fine && dataset->CommitTransaction() == OGRERR_NONE;
    dataset.reset(); // This writes the index, and reports a failure only as a message.
    return fine && !gdal.failed() ? Result<std::string>(file.bytes()) : gdal.failure();
}

} // namespace tilth
