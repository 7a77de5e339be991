#include "io/OgrReader.h"

#include "base/Text.h"
#include "io/Attributes.h"
#include "io/Gdal.h"
#include "io/GeoJsonScan.h"

#include <ogrsf_frmts.h>

namespace tilth {
namespace {

struct OgrShape {
    std::string id;
    const OGRFeature& feature;
    const std::string& crs;
    OGRGeometryUniquePtr geometry; ///< Without curves, and with finite coordinates.
};
using ShapeVisitor = std::function<void(OgrShape)>;

class FiniteCheck : public OGRDefaultConstGeometryVisitor {
public:
    bool holds = true;

    using OGRDefaultConstGeometryVisitor::visit;
    void visit(const OGRPoint* point) override {
        holds = holds && (point->IsEmpty() || std::isfinite(point->getX() + point->getY()));
    }
    void visit(const OGRLineString* line) override {
        for (int index = 0; index < line->getNumPoints(); ++index)
            holds = holds && std::isfinite(line->getX(index) + line->getY(index));
    }
};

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

std::string featureAttributes(const OGRFeature& feature) {
    Attributes attributes = Attributes::object();
    for (int index = 0; index < feature.GetFieldCount(); ++index) {
        const OGRFieldDefn& field = *feature.GetFieldDefnRef(index);
        attributes[asPlainText(field.GetNameRef())] =
            !feature.IsFieldSetAndNotNull(index) ? Attributes()
            : field.GetType() == OFTReal         ? Attributes(feature.GetFieldAsDouble(index))
            : field.GetType() == OFTInteger || field.GetType() == OFTInteger64
                ? Attributes(feature.GetFieldAsInteger64(index))
                : Attributes(asPlainText(feature.GetFieldAsString(index)));
    }
    return formatAttributes(attributes);
}

/// The one that is named, or else the only one of numbers.
Result<int> sampleColumn(const OGRFeature& feature, const std::string& wanted) {
    std::vector<std::string> names;
    std::vector<int> numeric;
    for (int index = 0; index < feature.GetFieldCount(); ++index) {
        const OGRFieldDefn& field = *feature.GetFieldDefnRef(index);
        names.push_back(asPlainText(field.GetNameRef()));
        if ((field.GetType() == OFTReal || field.GetType() == OFTInteger ||
             field.GetType() == OFTInteger64) &&
            !lowerCase(names.back()).ends_with("id"))
            numeric.push_back(index);
    }
    if (const int index = feature.GetFieldIndex(wanted.c_str()); index >= 0)
        return index;
    return wanted.empty() && (numeric.size() == 1 || names.size() == 1)
               ? Result<int>(numeric.empty() ? 0 : numeric[0])
               : noSuchColumn(wanted, names);
}

Result<> visitLayers(GDALDataset& dataset, bool crsIsKnown, const ShapeVisitor& visit) {
    const GdalScope gdal;
    std::vector<OGRLayer*> layers;
    for (OGRLayer* layer : dataset.GetLayers())
        if (layer->GetGeomType() != wkbNone)
            layers.push_back(layer);
    for (OGRLayer* layer : layers) {
        const std::string crs = crsIsKnown ? wktOf(layer->GetSpatialRef()) : "";
        const std::string prefix = layers.size() > 1 ? std::string(layer->GetName()) + ':' : "";
        for (const auto& feature : *layer) {
            if (!feature->GetGeometryRef())
                continue;
            OgrShape shape{prefix + std::to_string(feature->GetFID()), *feature, crs,
                           OGRGeometryUniquePtr(feature->GetGeometryRef()->getLinearGeometry())};
            FiniteCheck finite;
            if (shape.geometry)
                shape.geometry->accept(&finite);
            if (!shape.geometry || !finite.holds)
                return fail("feature {} has a coordinate that is not a number", shape.id);
            visit(std::move(shape));
        }
    }
    return gdal.failed() ? fail("the file is damaged or cut short: {}", gdal.failure().message) : Result<>();
}

bool isKnownCrs(const std::string& name) {
    return !name.empty() &&
           OGRSpatialReference().SetFromUserInput(
               name.c_str(), OGRSpatialReference::SET_FROM_USER_INPUT_LIMITATIONS_get()) == OGRERR_NONE;
}

Result<> forEachShape(const Package& package, const Path& member, const ShapeVisitor& visit) {
    const GdalScope gdal;
    GeoJsonScan scan;
    std::optional<MemoryFile> recoded;
    if (const std::string extension = extensionOf(member); extension == ".geojson" || extension == ".json") {
        TILTH_TRY(std::string text, package.read(member));
        text = toUtf8(text); // GDAL reads only UTF-8, and Windows saves text in other ways too.
        TILTH_TRY(scan, scanGeoJson(text));
        recoded.emplace(text);
    }
    // From a copy, so that GDAL neither writes a schema beside it nor takes one that is another file's.
    if (const std::string extension = extensionOf(member); extension == ".gml" || extension == ".xml") {
        TILTH_TRY(const std::string text, package.read(member));
        recoded.emplace(text, ".gml");
    }
    const CPLConfigOptionSetter noEntities("GML_PARSER", "EXPAT", false);
    constexpr std::array options{"@WRITE_GFS=NO", "@DOWNLOAD_SCHEMA=NO", static_cast<const char*>(nullptr)};
    constexpr std::array drivers{"GeoJSON", "ESRI Shapefile", "GPKG", "GML",
                                 static_cast<const char*>(nullptr)};
    const std::string name = recoded ? recoded->name() : package.gdalPath(member);
    if (const GDALDatasetUniquePtr dataset{GDALDataset::Open(
            name.c_str(), GDAL_OF_VECTOR | GDAL_OF_VERBOSE_ERROR, drivers.data(), options.data())})
        return visitLayers(*dataset, !scan.crsName || isKnownCrs(*scan.crsName), visit);
    const std::string cause = gdal.failure().message;
    if (cause.find(".shx") != std::string::npos)
        return fail("the .shx file that belongs beside it is missing or damaged; a Shapefile is .shp, .shx, "
                    ".dbf and .prj together");
    if (cause.find("not recognized") != std::string::npos)
        return fail("this is none of the formats that Tilth reads: GeoJSON, Shapefile, GeoPackage, GML, KML, "
                    "GPX, ISOXML and tables of corners");
    return fail("the file is damaged or cut short: {}", cause);
}

Ring ringOf(const OGRSimpleCurve& line) {
    Ring ring;
    for (const OGRPoint& point : line)
        ring.emplace_back(point.getX(), point.getY());
    return ring;
}

void collectRings(const OGRGeometry& geometry, Boundary& area) {
    const OGRwkbGeometryType type = wkbFlatten(geometry.getGeometryType());
    if (geometry.IsEmpty())
        return;
    if (type == wkbPolygon) {
        bool isHole = false;
        for (const OGRLinearRing* ring : *geometry.toPolygon())
            area.addRing(ringOf(*ring), std::exchange(isHole, true));
    } else if (type == wkbLineString) {
        area.lines.push_back(ringOf(*geometry.toLineString()));
    } else if (type == wkbPoint) {
        area.lines.push_back({{geometry.toPoint()->getX(), geometry.toPoint()->getY()}});
    } else if (OGR_GT_IsSubClassOf(type, wkbGeometryCollection)) {
        for (const OGRGeometry* part : *geometry.toGeometryCollection())
            collectRings(*part, area);
    }
}

} // namespace

Result<std::vector<Boundary>> readOgrBoundaries(const Package& package, const Path& member) {
    std::vector<Boundary> areas;
    TILTH_CHECK(forEachShape(package, member, [&](const OgrShape& shape) {
        Boundary area{shape.id, featureName(shape.feature), shape.crs};
        area.attributes = featureAttributes(shape.feature);
        collectRings(*shape.geometry, area);
        if (!area.region.empty() || !area.lines.empty())
            areas.push_back(std::move(area));
    }));
    return areas;
}

Result<Samples> readOgrSamples(const Package& package, const Path& member, const std::string& column) {
    Samples samples;
    const OGRFeatureDefn* layer = nullptr;
    Result<int> index = fail("it has no points or polygons");
    TILTH_CHECK(forEachShape(package, member, [&](const OgrShape& shape) {
        if (!layer || (layer != shape.feature.GetDefnRef() && !index)) {
            layer = shape.feature.GetDefnRef();
            index = sampleColumn(shape.feature, column);
            samples.crs = shape.crs;
            samples.column = index ? asPlainText(layer->GetFieldDefn(*index)->GetNameRef()) : "";
        }
        if (!index || layer != shape.feature.GetDefnRef())
            return;
        Boundary shapes;
        collectRings(*shape.geometry, shapes);
        const std::string_view text = shape.feature.GetFieldAsString(*index);
        if (!shapes.region.empty())
            samples.areas.emplace_back(std::move(shapes.region), asPlainText(text));
        for (const Ring& line : shapes.lines)
            if (line.size() == 1)
                samples.add(line[0], parseNumber(text).value_or(NAN), text);
    }));
    TILTH_CHECK(index);
    samples.frame = samples.crs.empty() ? PointFrame::Unnamed : PointFrame::Named;
    return samples;
}

Result<WaypointSet> readOgrWaypoints(const Package& package, const Path& member) {
    WaypointSet set;
    bool mixed = false;
    TILTH_CHECK(forEachShape(package, member, [&](OgrShape shape) {
        const OGRGeometryUniquePtr geometry(OGRGeometryFactory::forceToMultiPoint(shape.geometry.release()));
        if (wkbFlatten(geometry->getGeometryType()) != wkbMultiPoint)
            return;
        mixed = (std::exchange(set.crs, shape.crs) != shape.crs && !set.points.empty()) || mixed;
        for (const OGRPoint* point : *geometry->toMultiPoint())
            if (!point->IsEmpty())
                set.points.push_back({featureName(shape.feature),
                                      {point->getX(), point->getY()},
                                      {},
                                      featureAttributes(shape.feature)});
    }));
    if (mixed)
        return fail("its layers of points are in different coordinate systems; save the one that you mean on "
                    "its own");
    set.frame = set.crs.empty() ? PointFrame::Unnamed : PointFrame::Named;
    return set;
}

} // namespace tilth
