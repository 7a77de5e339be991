#include "base/Text.h"
#include "io/Boundaries.h"
#include "io/Gdal.h"
#include "io/Waypoints.h"

#include <ogrsf_frmts.h>

namespace tilth {
namespace {

using FeatureVisitor =
    std::function<void(const OGRFeature& feature, const std::string& id, const std::string& crs)>;

/// The value of the attribute that is most likely to be a name.
std::string featureName(const OGRFeature& feature) {
    for (const char* wanted : {"name", "field_name", "fieldname", "field", "naam", "nome", "nom", "label",
                               "title", "id", "sourceid"})
        if (const int index = feature.GetFieldIndex(wanted);
            index >= 0 && feature.IsFieldSetAndNotNull(index))
            return asPlainText(feature.GetFieldAsString(index));
    for (int index = 0; index < feature.GetFieldCount(); ++index)
        if (feature.GetFieldDefnRef(index)->GetType() == OFTString && feature.IsFieldSetAndNotNull(index))
            return asPlainText(feature.GetFieldAsString(index));
    return {};
}

Result<> visitLayers(GDALDataset& dataset, const GdalScope& gdal, const FeatureVisitor& visit) {
    std::vector<OGRLayer*> layers;
    for (OGRLayer* layer : dataset.GetLayers())
        if (layer->GetGeomType() != wkbNone)
            layers.push_back(layer);
    for (OGRLayer* layer : layers) {
        const std::string crs = wktOf(layer->GetSpatialRef());
        const std::string prefix = layers.size() > 1 ? std::string(layer->GetName()) + ':' : "";
        for (const auto& feature : *layer)
            if (feature->GetGeometryRef())
                visit(*feature, prefix + std::to_string(feature->GetFID()), crs);
    }
    return gdal.failed() ? fail("the file is damaged or cut short: {}", gdal.failure().message) : Result<>();
}

Result<> forEachFeature(const std::string& gdalPath, const FeatureVisitor& visit) {
    GdalScope gdal;
    const auto open = [](const std::string& name) {
        constexpr std::array drivers{"GeoJSON", "ESRI Shapefile", "GPKG", static_cast<const char*>(nullptr)};
        return GDALDatasetUniquePtr(
            GDALDataset::Open(name.c_str(), GDAL_OF_VECTOR | GDAL_OF_VERBOSE_ERROR, drivers.data()));
    };
    // GDAL reads only UTF-8, and Windows saves text in other ways too.
    std::optional<MemoryFile> recoded;
    if (const std::string extension = extensionOf(gdalPath); extension == ".geojson" || extension == ".json")
        if (const Result<std::string> bytes = readFile(gdalPath))
            recoded.emplace(toUtf8(*bytes));
    const GDALDatasetUniquePtr dataset = open(recoded ? recoded->name() : gdalPath);
    if (dataset) {
        gdal.forget();
        return visitLayers(*dataset, gdal, visit);
    }
    const std::string cause = gdal.failure().message;
    if (cause.find(".shx") != std::string::npos)
        return fail("the .shx file that belongs beside it is missing or damaged; a Shapefile is .shp, .shx, "
                    ".dbf and .prj together");
    if (cause.find("not recognized") != std::string::npos)
        return fail(
            "this is none of the formats that Tilth reads: GeoJSON, Shapefile, GeoPackage, KML and ISOXML");
    return fail("the file is damaged or cut short: {}", cause);
}

Ring ringOf(const OGRSimpleCurve& line) {
    Ring ring;
    for (const OGRPoint& point : line)
        ring.emplace_back(point.getX(), point.getY());
    return ring;
}

void collectRings(const OGRGeometry& geometry, Boundary& area, Boundary& path) {
    const OGRwkbGeometryType type = wkbFlatten(geometry.getGeometryType());
    if (geometry.IsEmpty())
        return;
    if (type == wkbPolygon) {
        bool isHole = false;
        for (const OGRLinearRing* ring : *geometry.toPolygon())
            area.addRing(ringOf(*ring), std::exchange(isHole, true));
    } else if (type == wkbLineString) {
        path.addRing(ringOf(*geometry.toLineString()), false);
    } else if (OGR_GT_IsSubClassOf(type, wkbGeometryCollection)) {
        for (const OGRGeometry* part : *geometry.toGeometryCollection())
            collectRings(*part, area, path);
    }
}

} // namespace

Result<std::vector<Boundary>> readOgrBoundaries(const std::string& gdalPath) {
    std::vector<Boundary> areas;
    std::vector<Boundary> paths;
    TILTH_CHECK(forEachFeature(
        gdalPath, [&](const OGRFeature& feature, const std::string& id, const std::string& crs) {
            Boundary area{id, featureName(feature), crs};
            Boundary path = area;
            collectRings(*OGRGeometryUniquePtr(feature.GetGeometryRef()->getLinearGeometry()), area, path);
            if (!area.region.empty())
                areas.push_back(std::move(area));
            else if (!path.region.empty())
                paths.push_back(std::move(path));
        }));
    return areas.empty() ? paths : areas;
}

Result<WaypointSet> readOgrWaypoints(const std::string& gdalPath) {
    WaypointSet set;
    bool mixed = false;
    TILTH_CHECK(
        forEachFeature(gdalPath, [&](const OGRFeature& feature, const std::string&, const std::string& crs) {
            const OGRGeometryUniquePtr geometry(
                OGRGeometryFactory::forceToMultiPoint(feature.GetGeometryRef()->clone()));
            if (wkbFlatten(geometry->getGeometryType()) != wkbMultiPoint)
                return;
            mixed = mixed || (std::exchange(set.crs, crs) != crs && !set.points.empty());
            for (const OGRPoint* point : *geometry->toMultiPoint())
                if (!point->IsEmpty())
                    set.points.push_back({featureName(feature), {point->getX(), point->getY()}});
        }));
    if (mixed)
        return fail("its layers of points are in different coordinate systems; save the one that you mean on "
                    "its own");
    set.frame = set.crs.empty() ? PointFrame::Unnamed : PointFrame::Named;
    return set;
}

} // namespace tilth
