#include "exporters/SensorExport.h"

#include "base/Text.h"
#include "evaluation/FarmProducts.h"
#include "exporters/Stations.h"
#include "geo/Rasterise.h"
#include "io/Csv.h"
#include "project/SensorQueries.h"
#include "project/TerrainQueries.h"

#include <ranges>

namespace tilth {

namespace {

Attributes roundedTo(int decimals, double value) {
    return std::isnan(value)
               ? Attributes()
               : Attributes(std::round(value * std::pow(10, decimals)) / std::pow(10, decimals));
}

/// What came in goes out again, under another name if Tilth has its own value for that one.
void addGiven(Attributes& own, std::string_view text) {
    const Attributes given = parseAttributes(text);
    for (const auto& entry : given.items())
        if (!own.contains(entry.key()) || attributeText(own[entry.key()]).empty())
            own[entry.key()] = entry.value();
        else if (attributeText(own[entry.key()]) != attributeText(entry.value()))
            own["source_" + entry.key()] = entry.value();
}

Feature featureOf(const PlannedPlace& station) {
    const std::string& name = station.node->name;
    const auto* sensor = station.node->as<Sensor>();
    Attributes own{{"id", name},
                   {"name", name},
                   {"elevation_m", roundedTo(3, station.height.value_or(NAN))},
                   {"kind", sensor ? "sensor" : "gateway"},
                   {"field", station.field}};
    if (sensor) {
        const bool isKnown = station.link && station.link->isKnown;
        own.update({{"zone", station.zone},
                    {"depths_m", station.depths},
                    {"gateway", station.gateway},
                    {"margin_db", roundedTo(1, isKnown ? station.link->margin() : NAN)},
                    {"spreading_factor", isKnown && station.link->spreadingFactor > 0
                                             ? Attributes(station.link->spreadingFactor)
                                             : Attributes()},
                    {"reason", sensor->reason}});
        addGiven(own, sensor->attributes);
    } else {
        own["mast_m"] = station.node->as<Gateway>()->mast;
    }
    return {name, own, station.lonLat.value_or(station.place)};
}

std::string stationCsv(std::span<const PlannedPlace> stations, bool isOnEarth) {
    std::vector<Attributes> rows;
    std::vector<std::string> keys;
    for (const PlannedPlace& station : stations)
        for (const auto& entry : rows.emplace_back(featureOf(station).attributes).items())
            if (std::ranges::count(keys, entry.key()) +
                    std::ranges::count(words("id name elevation_m kind east_m north_m lon lat"),
                                       entry.key()) ==
                0)
                keys.push_back(entry.key());
    std::string table = fmt::format("id,east_m,north_m,elevation_m{}", isOnEarth ? ",lon,lat" : "");
    for (const std::string& key : keys)
        table += ',' + csvText(key);
    for (size_t index = 0; const PlannedPlace& station : stations) {
        table += fmt::format("\n{},{:.6f},{:.6f},{}", csvText(station.node->name), station.place.x,
                             station.place.y, station.height ? fmt::format("{:.3f}", *station.height) : "");
        if (station.lonLat)
            table += fmt::format(",{:.9f},{:.9f}", station.lonLat->x, station.lonLat->y);
        for (const std::string& key : keys) {
            const std::string text = attributeText(rows[index][key]);
            table += ',' + (parseNumber(text) ? text : csvText(text));
        }
        ++index;
    }
    return table + '\n';
}

std::vector<Feature> featuresOf(const std::vector<PlannedPlace>& stations) {
    std::vector<Feature> features(stations.size());
    std::ranges::transform(stations, features.begin(), featureOf);
    return features;
}

Result<Feature> areaFeature(const Project& project, const std::string& name, const Region& area) {
    const Georeference scene = georeferenceOf(project);
    Feature feature{name, {{"name", name}, {"area_ha", roundedTo(4, hectaresOf(area, scene))}}, {}, area};
    if (scene.crs.empty())
        return feature;
    TILTH_TRY(const PointMap toLonLat, mapFromScene(scene, wgs84));
    const std::optional<Region> lonLat = mapRegion(area, toLonLat);
    if (!lonLat)
        return fail("{} lies nowhere on the earth", name);
    feature.area = *lonLat;
    return feature;
}

/// The mean and the deviation, or of classes the commonest.
void addStatistics(Attributes& attributes, const Covariate& layer, const Region& area) {
    const PixelFrame frame{area.extent(), 200, 200};
    std::vector<double> values;
    forEachSpan(frame, area, [&](int row, int first, int end) {
        for (int column = first; column < end; ++column)
            if (const double value = layer.valueAt(frame.centreOf(column, row)); !std::isnan(value))
                values.push_back(value);
    });
    if (values.empty())
        return;
    if (!layer.classes.empty()) {
        attributes[layer.name + "_most"] = layer.classes[std::ranges::max(
            std::views::iota(size_t(0), layer.classes.size()), {},
            [&](size_t own) { return std::ranges::count(values, double(own)); })];
        return;
    }
    double mean = 0;
    double variance = 0;
    for (const double value : values)
        mean += value / double(values.size());
    for (const double value : values)
        variance += (value - mean) * (value - mean) / double(values.size());
    attributes[layer.name + "_mean"] = roundedTo(4, mean);
    attributes[layer.name + "_sd"] = roundedTo(4, std::sqrt(variance));
}

} // namespace

Result<std::vector<Feature>> fieldFeatures(const Query& query) {
    const Project& project = query.project;
    TILTH_CHECK(query.needTerrain());
    const Farm farm(project);
    const std::vector<FieldFigures> figures = figuresByField(project, sensorPositions(project), 0);
    std::vector<Feature> features;
    for (const Farm::Plot& field : farm.fields()) {
        TILTH_TRY(Feature feature, areaFeature(project, field.name(), field.area.region()));
        feature.attributes["sensors"] = figures[features.size()].sensors.size();
        const Settings own = field.node ? field.node->settings : Field{};
        for (const char* key : {"crop", "texture", "sowing"})
            if (const Parameter& parameter = *Field::kind().find(key);
                own.get(parameter) != parameter.initial)
                feature.attributes[key] = own.text(parameter);
        addGiven(feature.attributes, own.as<Field>()->attributes);
        features.push_back(std::move(feature));
    }
    return features;
}

Result<std::vector<Feature>> zoneFeatures(const Query& query) {
    const Project& project = query.project;
    const Farm farm(project);
    std::vector<Feature> features;
    for (const Farm::Plot& field : farm.fields())
        for (const Node* node : field.zones) {
            const Zone& zone = *node->as<Zone>();
            TILTH_TRY(Feature feature, areaFeature(project, node->name, *zone.outline));
            feature.attributes.update({{"field", field.name()}, {"number", zone.number}});
            for (const std::string& name : covariateNames(project))
                if (const auto layer = covariatesOf(query, name))
                    addStatistics(feature.attributes, layer->front(), *zone.outline);
            features.push_back(std::move(feature));
        }
    return features;
}

Result<std::vector<Feature>> stationFeatures(const Query& query) {
    TILTH_TRY(const std::vector<PlannedPlace> stations, stationsOf(query));
    return featuresOf(stations);
}

Result<std::string> describeOnEarth(const Project& project, std::string_view extension, std::string what) {
    if (georeferenceOf(project).crs.empty())
        return fail("a {} file holds longitudes and latitudes, and the scene has no coordinate system",
                    extension);
    return what;
}

Result<std::string> describeSensors(const Project& project, std::string_view extension) {
    const Result<std::string> onEarth = describeOnEarth(project, extension, "");
    if (!onEarth && extension != ".csv")
        return fail("{}; export a .csv instead", onEarth.error().message);
    return fmt::format("{} and {}, by name, {}.", counted(std::ssize(project.all(Sensor::kind())), "sensor"),
                       counted(std::ssize(project.all(Gateway::kind())), "gateway"),
                       onEarth ? "with longitude and latitude in WGS 84"
                               : "in metres from the terrain's centre");
}

Result<> exportSensors(const Query& query, const ExportRequest& request, OutputSet& output,
                       ExportReport& report) {
    const Project& project = query.project;
    const Path& file = request.file;
    Warnings& warnings = report.warnings;
    TILTH_CHECK(describeSensors(project, extensionOf(file)));
    TILTH_TRY(const std::vector<PlannedPlace> stations, stationsOf(query));
    const auto sensors = std::span(stations).first(project.all(Sensor::kind()).size());
    if (sensors.empty())
        warnings.emplace_back("the scene has no sensors");
    warnOfFlatGround(project, warnings);
    if (const auto afloat = std::ranges::count(sensors, std::optional<double>(), &PlannedPlace::height);
        afloat > 0)
        warnings.push_back(
            fmt::format("there is no ground, and so no elevation, under {}", counted(afloat, "sensor")));

    if (extensionOf(file) == ".csv") {
        const bool isOnEarth = !georeferenceOf(project).crs.empty();
        TILTH_CHECK(output.add(file, stationCsv(sensors, isOnEarth)));
        const Path beside = Path(file).replace_filename(file.stem().string() + "_gateways.csv");
        return project.only<Gateway>()
                   ? output.add(beside, stationCsv(std::span(stations).subspan(sensors.size()), isOnEarth))
                   : Result<>();
    }
    if (extensionOf(file) != ".gpx")
        return addFeatures(output, file, "sensors", featuresOf(stations), warnings);
    std::vector<Point> places(stations.size());
    std::ranges::transform(stations, places.begin(), &PlannedPlace::place);
    return output.add(file, encodeGpx(featuresOf(stations), walkThrough(places)));
}

Result<> exportFields(const Query& query, const ExportRequest& request, OutputSet& output,
                      ExportReport& report) {
    TILTH_TRY(const std::vector<Feature> fields, fieldFeatures(query));
    TILTH_CHECK(describeOnEarth(query.project, "map", ""));
    return addFeatures(output, request.file, "fields", fields, report.warnings);
}

Result<> exportZones(const Query& query, const ExportRequest& request, OutputSet& output,
                     ExportReport& report) {
    TILTH_TRY(const std::vector<Feature> zones, zoneFeatures(query));
    if (zones.empty())
        return fail("the scene has no zones; make some first");
    TILTH_CHECK(describeOnEarth(query.project, "map", ""));
    return addFeatures(output, request.file, "zones", zones, report.warnings);
}

Result<> exportIsoxml(const Query& query, const ExportRequest& request, OutputSet& output,
                      ExportReport& report) {
    TILTH_CHECK(describeOnEarth(query.project, "map", ""));
    TILTH_TRY(const std::vector<Feature> fields, fieldFeatures(query));
    TILTH_TRY(const std::vector<PlannedPlace> stations, stationsOf(query));
    if (request.file.filename() != "TASKDATA.XML")
        report.warnings.emplace_back("a terminal looks for this file as TASKDATA/TASKDATA.XML");
    return output.add(request.file, encodeIsoxml(fields, featuresOf(stations)));
}

} // namespace tilth
