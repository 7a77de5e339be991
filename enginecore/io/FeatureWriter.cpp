#include "base/Text.h"
#include "io/Features.h"
#include "io/Gdal.h"
#include "io/GeoJsonGeometry.h"

#include <ogrsf_frmts.h>
#include <set>

namespace tilth {

namespace {

/// To a tenth of a millimetre.
Attributes coordinatesOf(Point place) {
    return {std::round(place.x * 1e9) / 1e9, std::round(place.y * 1e9) / 1e9};
}

std::string encodeGeoJson(std::span<const Feature> features) {
    Attributes all = Attributes::array();
    for (const Feature& feature : features)
        all.push_back({{"type", "Feature"},
                       {"properties", feature.attributes},
                       {"geometry", geoJsonGeometryOf(feature, coordinatesOf)}});
    return Attributes{{"type", "FeatureCollection"}, {"features", all}}.dump(
               1, ' ', false, Attributes::error_handler_t::replace) +
           '\n';
}

/// Each key, with the narrowest type that holds all its values.
std::vector<std::pair<std::string, OGRFieldType>> columnsOf(std::span<const Feature> features) {
    std::vector<std::pair<std::string, OGRFieldType>> columns;
    for (const Feature& feature : features)
        for (const auto& entry : feature.attributes.items()) {
            auto column =
                std::ranges::find(columns, entry.key(), &std::pair<std::string, OGRFieldType>::first);
            if (column == columns.end())
                column = columns.emplace(column, entry.key(), OFTInteger64);
            if (!entry.value().is_null() && !entry.value().is_number_integer() && column->second != OFTString)
                column->second = entry.value().is_number() ? OFTReal : OFTString;
        }
    return columns;
}

/// False if it fails.
bool fillLayer(OGRLayer& layer, std::span<const Feature> features, std::vector<std::string>& renamed) {
    const auto columns = columnsOf(features);
    std::set<std::string> taken{"tilth_fid", "geom"};
    for (const auto& [key, type] : columns) {
        std::string name = key;
        while (!taken.insert(lowerCase(name)).second)
            name += '_';
        if (OGRFieldDefn field(name.c_str(), type); layer.CreateField(&field) != OGRERR_NONE)
            return false;
        if (name =
                layer.GetLayerDefn()->GetFieldDefn(layer.GetLayerDefn()->GetFieldCount() - 1)->GetNameRef();
            name != key)
            renamed.push_back(fmt::format("{} as {}", key, name));
    }
    for (const Feature& feature : features) {
        OGRFeature row(layer.GetLayerDefn());
        for (int index = 0; index < std::ssize(columns); ++index)
            if (const Attributes value = feature.attributes.value(columns[index].first, Attributes());
                !value.is_null())
                row.SetField(index, attributeText(value).c_str());
        OGRGeometry* shape =
            OGRGeometryFactory::createFromGeoJson(geoJsonGeometryOf(feature, coordinatesOf).dump().c_str());
        if (row.SetGeometryDirectly(shape) != OGRERR_NONE || layer.CreateFeature(&row) != OGRERR_NONE)
            return false;
    }
    return true;
}

Result<> addThroughGdal(OutputSet& output, const Path& file, const std::string& name,
                        std::span<const Feature> features, Warnings& warnings) {
    const GdalScope gdal;
    const bool isPackage = extensionOf(file) == ".gpkg";
    const MemoryFile main({}, isPackage ? ".gpkg" : ".shp");
    VSIUnlink(main.name().c_str());
    GDALDatasetUniquePtr dataset(gdalDriver(isPackage ? "GPKG" : "ESRI Shapefile")
                                     .Create(main.name().c_str(), 0, 0, 0, GDT_Unknown, nullptr));
    OGRSpatialReference system;
    system.importFromEPSG(4326);
    system.SetAxisMappingStrategy(OAMS_TRADITIONAL_GIS_ORDER);
    CPLStringList options;
    options.AddString(isPackage ? "FID=tilth_fid" : "ENCODING=UTF-8");
    OGRLayer* layer =
        dataset
            ? dataset->CreateLayer(name.c_str(), &system,
                                   features.empty() || features[0].area.empty() ? wkbPoint : wkbMultiPolygon,
                                   options.List())
            : nullptr;
    std::vector<std::string> renamed;
    const bool isFilled = layer && layer->StartTransaction() == OGRERR_NONE &&
                          fillLayer(*layer, features, renamed) && layer->CommitTransaction() == OGRERR_NONE;
    dataset.reset(); // This writes the index, and reports a failure only as a message.
    std::vector<std::pair<Path, std::string>> beside;
    for (const std::string_view extension : words(isPackage ? "" : ".shx .dbf .prj .cpg")) {
        vsi_l_offset size = 0;
        const std::unique_ptr<GByte, decltype(&VSIFree)> bytes(
            VSIGetMemFileBuffer(Path(main.name()).replace_extension(extension).c_str(), &size, TRUE),
            VSIFree);
        beside.emplace_back(Path(file).replace_extension(extension),
                            std::string(bytes.get(), bytes.get() + size));
    }
    if (!isFilled || gdal.failed())
        return Result<>(gdal.failure()).at(file.string());
    if (!renamed.empty())
        warnings.push_back(fmt::format("{}: this format limits the names of columns, so it has {}",
                                       file.string(), someOf(renamed)));
    TILTH_CHECK(output.add(file, main.bytes()));
    for (const auto& [path, bytes] : beside)
        TILTH_CHECK(output.add(path, bytes));
    return {};
}

} // namespace

Result<> addFeatures(OutputSet& output, const Path& file, const std::string& layer,
                     std::span<const Feature> features, Warnings& warnings) {
    if (extensionOf(file) == ".gpkg" || extensionOf(file) == ".shp")
        return addThroughGdal(output, file, layer, features, warnings);
    return output.add(file,
                      extensionOf(file) == ".kml" ? encodeKml(layer, features) : encodeGeoJson(features));
}

} // namespace tilth
