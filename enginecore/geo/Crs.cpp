#include "geo/Crs.h"

#include "base/Text.h"

#include <geodesic.h>
#include <proj.h>

#include <algorithm>
#include <array>
#include <map>
#include <mutex>

namespace tilth {
namespace {

using ProjObject = std::unique_ptr<PJ, decltype(&proj_destroy)>;

/// A PROJ context belongs to one thread at a time, and must outlive its objects.
class ProjContext {
public:
    ProjContext() : context_(proj_context_create(), proj_context_destroy) {
        proj_log_level(*this, PJ_LOG_NONE);
        proj_context_set_enable_network(*this, 0);
    }
    operator PJ_CONTEXT*() const { return context_.get(); }
    ProjObject create(std::string_view text) const {
        return {proj_create(*this, std::string(text).c_str()), proj_destroy};
    }

private:
    std::unique_ptr<PJ_CONTEXT, decltype(&proj_context_destroy)> context_;
};

std::string oneLineWkt(const ProjContext& context, const PJ* crs) {
    const std::array<const char*, 2> options{"MULTILINE=NO", nullptr};
    const char* text = proj_as_wkt(context, crs, PJ_WKT2_2019, options.data());
    return text ? text : "";
}

/// A system that comes with its way to WGS 84, or with a geoid, is wrapped in one that has no axes or parts.
ProjObject unbound(const ProjContext& context, const PJ* crs) {
    return {proj_get_type(crs) == PJ_TYPE_BOUND_CRS ? proj_get_source_crs(context, crs)
                                                    : proj_clone(context, crs),
            proj_destroy};
}

ProjObject partOf(const ProjContext& context, const PJ* compound, int index) {
    return {proj_crs_get_sub_crs(context, compound, index), proj_destroy};
}

double axisUnit(const ProjContext& context, const PJ* crs) {
    const ProjObject axes(proj_crs_get_coordinate_system(context, unbound(context, crs).get()), proj_destroy);
    double factor = 1;
    if (axes)
        proj_cs_get_axis_info(context, axes.get(), 0, nullptr, nullptr, nullptr, &factor, nullptr, nullptr,
                              nullptr);
    return factor;
}

/// Empty unless exactly this system is in the register.
std::string epsgCodeOf(const ProjContext& context, const PJ* crs) {
    int* confidence = nullptr;
    PJ_OBJ_LIST* matches = proj_identify(context, crs, "EPSG", nullptr, &confidence);
    constexpr int equivalent = 70;
    const int count = matches ? proj_list_get_count(matches) : 0;
    const bool isCertain =
        count > 0 && confidence[0] >= equivalent && (count == 1 || confidence[1] < confidence[0]);
    const ProjObject best(isCertain ? proj_list_get(context, matches, 0) : nullptr, proj_destroy);
    proj_list_destroy(matches);
    proj_int_list_destroy(confidence);
    const char* code = best ? proj_get_id_code(best.get(), 0) : nullptr;
    return code ? fmt::format("EPSG:{}", code) : "";
}

Result<Crs> lookUp(std::string text) {
    const Error unknown = fail("'{:.60}' is not a coordinate system; give its code, such as EPSG:4326", text);
    if (parseNumber(text))
        text.insert(0, "EPSG:");
    else if (text.starts_with('+'))
        text += " +type=crs";
    else if (text.find_first_of(":[") == std::string::npos)
        return unknown; // PROJ would guess from a part of a name.
    const ProjContext context;
    ProjObject object = context.create(text);
    if (!object || !proj_is_crs(object.get()))
        return unknown;

    Crs crs;
    if (const ProjObject bare = unbound(context, object.get());
        proj_get_type(bare.get()) == PJ_TYPE_COMPOUND_CRS) {
        crs.metresPerHeightUnit = axisUnit(context, partOf(context, bare.get(), 1).get());
        object = partOf(context, bare.get(), 0);
    }
    const std::string whole = oneLineWkt(context, object.get());
    object = unbound(context, object.get());
    const PJ_TYPE type = proj_get_type(object.get());
    crs.geographic = type == PJ_TYPE_GEOGRAPHIC_2D_CRS || type == PJ_TYPE_GEOGRAPHIC_3D_CRS;
    if (!crs.geographic && type != PJ_TYPE_PROJECTED_CRS)
        return fail("'{:.60}' is neither a map projection nor longitude and latitude", text);
    const char* name = proj_get_name(object.get());
    crs.name = name ? name : "unknown";
    crs.metresPerUnit = crs.geographic ? 1 : axisUnit(context, object.get());
    const std::string code = epsgCodeOf(context, object.get());
    crs.definition = code.empty() ? whole : code;
    return crs.definition.empty() ? Result<Crs>(unknown) : crs;
}

geod_geodesic wgs84Ellipsoid() {
    geod_geodesic ellipsoid{};
    geod_init(&ellipsoid, 6'378'137, 1 / 298.257223563);
    return ellipsoid;
}

} // namespace

Result<Crs> Crs::parse(std::string_view text) {
    // A look-up in PROJ's database takes milliseconds, and the same few systems are asked for again and
    // again.
    static std::mutex mutex;
    static std::map<std::string, Result<Crs>> known;
    const std::scoped_lock lock(mutex);
    const std::string key(trim(text));
    if (!known.contains(key))
        known.emplace(key, lookUp(key));
    return known.at(key);
}

Crs Crs::utm(Point lonLat) {
    const int zone = std::clamp(int((std::remainder(lonLat.x, 360) + 180) / 6) + 1, 1, 60);
    return *parse(fmt::format("EPSG:{}", (lonLat.y < 0 ? 32700 : 32600) + zone));
}

Crs Crs::centredOn(Point lonLat) {
    return *parse(fmt::format(
        R"(PROJCS["Local transverse Mercator",GEOGCS["WGS 84",DATUM["WGS_1984",SPHEROID["WGS 84",6378137,298.257223563]],)"
        R"(PRIMEM["Greenwich",0],UNIT["degree",0.0174532925199433],AUTHORITY["EPSG","4326"]],PROJECTION["Transverse_Mercator"],)"
        R"(PARAMETER["latitude_of_origin",{:.6f}],PARAMETER["central_meridian",{:.6f}],PARAMETER["scale_factor",1],)"
        R"(PARAMETER["false_easting",0],PARAMETER["false_northing",0],UNIT["metre",1]])",
        lonLat.y, std::remainder(lonLat.x, 360)));
}

std::string Crs::label() const {
    return definition.starts_with("EPSG:") ? fmt::format("{} ({})", definition, name) : name;
}

std::string Crs::wkt() const {
    const ProjContext context;
    return oneLineWkt(context, context.create(definition).get());
}

struct CrsTransform::Operation {
    ProjContext context;
    ProjObject object{nullptr, proj_destroy};
    std::mutex inUse; // Copies share the object, and PROJ changes it with every point.
};

Result<CrsTransform> CrsTransform::between(std::string_view from, std::string_view to) {
    CrsTransform transform;
    if (from == to)
        return transform;
    const auto operation = transform.operation_ = std::make_shared<Operation>();
    const ProjObject raw(proj_create_crs_to_crs(operation->context, std::string(from).c_str(),
                                                std::string(to).c_str(), nullptr),
                         proj_destroy);
    if (raw)
        operation->object.reset(proj_normalize_for_visualization(operation->context, raw.get()));
    if (!operation->object)
        return fail("there is no known way from the coordinate system {:.40} to {:.40}", from, to);
    return transform;
}

std::optional<Point> CrsTransform::operator()(Point point) const {
    if (!operation_)
        return point;
    const std::scoped_lock lock(operation_->inUse);
    proj_errno_reset(operation_->object.get());
    const PJ_COORD result =
        proj_trans(operation_->object.get(), PJ_FWD, proj_coord(point.x, point.y, 0, HUGE_VAL));
    return std::isfinite(result.xy.x + result.xy.y) ? std::optional(Point(result.xy.x, result.xy.y))
                                                    : std::nullopt;
}

Result<double> scaleError(const Crs& crs, const Extent& extent) {
    TILTH_TRY(const CrsTransform toLonLat, CrsTransform::between(crs.definition, wgs84));
    constexpr double stepMetres = 100;
    double worst = 0;
    for (int row = 0; row < 3; ++row)
        for (int column = 0; column < 3; ++column)
            for (const Point direction : {Point(1, 0), Point(0, 1), Point(0.6, 0.8)}) {
                const Point place = extent.min + extent.size() * Point(column, row) / 2.0;
                const auto from = toLonLat(place);
                const auto to = toLonLat(place + direction * stepMetres / crs.metresPerUnit);
                if (!from || !to)
                    return fail("the coordinates lie outside what {} covers, so that is likely the wrong "
                                "coordinate system",
                                crs.label());
                worst = std::max(worst, std::abs(stepMetres / geodesicDistance(*from, *to) - 1));
            }
    return worst;
}

double geodesicDistance(Point fromLonLat, Point toLonLat) {
    const geod_geodesic ellipsoid = wgs84Ellipsoid();
    double metres = 0;
    geod_inverse(&ellipsoid, fromLonLat.y, fromLonLat.x, toLonLat.y, toLonLat.x, &metres, nullptr, nullptr);
    return metres;
}

double geodesicArea(const Region& lonLat) {
    const geod_geodesic ellipsoid = wgs84Ellipsoid();
    double sum = 0;
    for (const Polygon& part : lonLat.parts)
        for (const Ring& ring : part) {
            geod_polygon polygon{};
            geod_polygon_init(&polygon, 0);
            for (const Point point : ring)
                geod_polygon_addpoint(&ellipsoid, &polygon, point.y, point.x);
            double area = 0;
            geod_polygon_compute(&ellipsoid, &polygon, 0, 1, &area, nullptr);
            sum += &ring == &part.front() ? std::abs(area) : -std::abs(area);
        }
    return sum;
}

bool fitsDegrees(const Extent& extent) {
    // A grid's edge may lie half a cell beyond the pole or the date line.
    return extent.min.x >= -181 && extent.max.x <= 361 && extent.min.y >= -90.5 && extent.max.y <= 90.5;
}

} // namespace tilth
