#include "geo/Georeference.h"

namespace tilth {
namespace {

Result<> checkRelatable(const Georeference& scene, std::string_view crs) {
    if (scene.crs.empty() && !crs.empty())
        return fail("the scene has no coordinate system, so places on the earth cannot be related to it. "
                    "Import its ground with one");
    return {};
}

} // namespace

const Kind& Georeference::kind() {
    using G = Georeference;
    static const Kind table = makeKind<G>(
        "georeference", "Place on the earth", "Ties the scene to a map projection.",
        {parameter("crs", &G::crs,
                   {.label = "System",
                    .help = "A projected coordinate system, as EPSG:N or WKT; empty if it is not known."}),
         parameter("easting", &G::easting,
                   {.label = "Easting",
                    .help = "Of the terrain's centre, in the system's own unit.",
                    .slider = {0, 1e6}}),
         parameter("northing", &G::northing,
                   {.label = "Northing",
                    .help = "Of the terrain's centre, in the system's own unit.",
                    .slider = {0, 1e7}})});
    return table;
}

Result<> Georeference::check() const {
    if (crs.empty())
        return {};
    TILTH_TRY(const Crs system, Crs::parse(crs).at("crs"));
    return system.geographic
               ? fail("crs: {} is in degrees, and a scene needs a map projection", system.label())
               : Result<>();
}

Result<PointMap> mapFromScene(const Georeference& scene, std::string_view crs) {
    TILTH_CHECK(checkRelatable(scene, crs));
    TILTH_TRY(const CrsTransform transform, CrsTransform::between(scene.crs, crs.empty() ? scene.crs : crs));
    return PointMap([transform, origin = scene.toCrs({}), unit = scene.metresPerUnit()](Point point) {
        return transform(origin + point / unit);
    });
}

Result<PointMap> mapToScene(const Georeference& scene, std::string_view crs) {
    TILTH_CHECK(checkRelatable(scene, crs));
    TILTH_TRY(const CrsTransform transform, CrsTransform::between(crs.empty() ? scene.crs : crs, scene.crs));
    return PointMap([transform, origin = scene.toCrs({}), unit = scene.metresPerUnit()](Point point) {
        const auto projected = transform(point);
        return projected ? std::optional((*projected - origin) * unit) : std::nullopt;
    });
}

std::optional<Region> mapRegion(Region region, const PointMap& map) {
    for (Polygon& part : region.parts)
        for (Ring& ring : part)
            for (Point& point : ring) {
                const auto mapped = map(point);
                if (!mapped)
                    return std::nullopt;
                point = *mapped;
            }
    return region;
}

std::optional<Extent> mapExtent(const Extent& extent, const PointMap& map) {
    constexpr int steps = 16;
    Ring outline;
    forEachEdge(Region::rectangle(extent).parts[0][0], [&](Point from, Point to) {
        for (int step = 0; step < steps; ++step)
            outline.push_back(from + (to - from) * (double(step) / steps));
    });
    const auto mapped = mapRegion({{Polygon{outline}}}, map);
    return mapped ? std::optional(mapped->extent()) : std::nullopt;
}

double hectaresOf(const Region& region, const Georeference& scene) {
    const Result<PointMap> toLonLat = mapFromScene(scene, wgs84);
    const auto lonLat = toLonLat ? mapRegion(region, *toLonLat) : std::nullopt;
    return (lonLat ? geodesicArea(*lonLat) : region.area()) / 1e4;
}

} // namespace tilth
