#include "importers/FieldImport.h"

#include "base/Text.h"
#include "geo/RegionAlgebra.h"

#include <map>

namespace tilth {
namespace {

Result<> settleCrs(Boundary& field, const FieldRequest& request) {
    Extent extent = field.region.extent();
    for (const Ring& line : field.lines)
        for (const Point point : line)
            extent.add(point);
    if (request.crs == localCrsName) {
        field.crs.clear();
        return {};
    }
    if (!request.crs && field.crs.empty()) {
        if (fitsDegrees(extent) && glm::length(extent.size()) < 1)
            return fail("the file names no coordinate system, and its coordinates look like degrees. Give "
                        "--field-crs EPSG:4326 if they are, or --field-crs local if they are metres");
        return {};
    }
    TILTH_TRY(const Crs crs, Crs::parse(request.crs.value_or(field.crs)));
    field.crs = crs.definition;
    if (!crs.geographic || fitsDegrees(extent))
        return {};
    if (fitsDegrees({{extent.min.y, extent.min.x}, {extent.max.y, extent.max.x}}))
        return fail(
            "a latitude of {:.6g} is impossible, so the axes are likely swapped: longitude must come first",
            extent.centre().y);
    return fail("its coordinates, near {:.8g}, {:.8g}, are not degrees, so they are in another coordinate "
                "system; give it with --field-crs",
                extent.centre().x, extent.centre().y);
}

std::vector<FieldChoice> describeFields(std::vector<Boundary> fields, const FieldRequest& request) {
    std::map<std::string, Result<CrsTransform>> toLonLat;
    std::vector<FieldChoice> choices;
    double squeeze = 0;
    for (Boundary& field : fields) {
        std::optional<Region> lonLat;
        if (settleCrs(field, request) && !field.crs.empty()) {
            if (!toLonLat.contains(field.crs))
                toLonLat.emplace(field.crs, CrsTransform::between(field.crs, wgs84));
            if (const Result<CrsTransform>& transform = toLonLat.at(field.crs))
                lonLat = mapRegion(field.region, *transform);
        }
        field.region.orient();
        FieldChoice choice{field.id, field.name, (lonLat ? geodesicArea(*lonLat) : field.region.area()) / 1e4,
                           field.region};
        if (lonLat) {
            squeeze = squeeze > 0 ? squeeze : std::cos(glm::radians(lonLat->extent().centre().y));
            choice.outline =
                *mapRegion(*lonLat, [&](Point point) { return Point(point.x * squeeze, point.y); });
        }
        choices.push_back(std::move(choice));
    }
    return choices;
}

std::string listing(std::vector<Boundary> fields, const FieldRequest& request) {
    constexpr size_t most = 15;
    const size_t rest = fields.size() - std::min(fields.size(), most);
    fields.resize(fields.size() - rest);
    std::string text;
    for (const FieldChoice& choice : describeFields(std::move(fields), request))
        text += fmt::format("\n  {:>6} {:9.2f} ha  {}", choice.id, choice.hectares, choice.name);
    return rest == 0 ? text : text + fmt::format("\n  and {} more, which 'tilth fields' lists", rest);
}

/// By its id or name; or "all"; or several with commas between.
Result<std::vector<Boundary>> fieldsNamed(const std::vector<Boundary>& fields,
                                          const std::optional<std::string>& feature,
                                          const FieldRequest& request) {
    std::vector<Boundary> matches;
    std::ranges::copy_if(fields, std::back_inserter(matches),
                         [&](const Boundary& field) { return !feature || field.id == feature; });
    if (matches.empty())
        std::ranges::copy_if(fields, std::back_inserter(matches), [&](const Boundary& field) {
            return field.name == feature || field.id.ends_with(':' + *feature);
        });
    if (matches.size() > 1)
        return fail("{}: it holds {} fields; choose one with --feature, repeat that for more, or give "
                    "--feature all:{}",
                    request.file.string(), matches.size(), listing(matches, request));
    if (!matches.empty() || feature == "all")
        return matches.empty() ? fields : matches;
    const auto several = split(*feature, ',');
    for (const std::string_view one : several.size() > 1 ? several : std::vector<std::string_view>()) {
        TILTH_TRY(const std::vector<Boundary> more, fieldsNamed(fields, std::string(one), request));
        matches.insert(matches.end(), more.begin(), more.end());
    }
    if (matches.empty())
        return fail("{}: it has no field '{}'; choose one of these with --feature:{}", request.file.string(),
                    *feature, listing(fields, request));
    return matches;
}

} // namespace

Result<std::vector<FieldChoice>> listFields(const FieldRequest& request) {
    TILTH_TRY(std::vector<Boundary> fields, readBoundaries(request.file, request.tables));
    return describeFields(std::move(fields), request);
}

Result<std::vector<Boundary>> readFeatures(const FieldRequest& request) {
    TILTH_TRY(std::vector<Boundary> fields, readShapes(request.file));
    for (Boundary& field : fields)
        TILTH_CHECK(settleCrs(field, request).at(request.file.string()));
    return fields;
}

Result<std::vector<Boundary>> chooseFields(const FieldRequest& request) {
    TILTH_TRY(const std::vector<Boundary> fields, readBoundaries(request.file, request.tables));
    TILTH_TRY(std::vector<Boundary> chosen, fieldsNamed(fields, request.feature, request));
    for (const std::string& feature : request.moreFeatures) {
        TILTH_TRY(const std::vector<Boundary> more, fieldsNamed(fields, feature, request));
        for (const Boundary& field : more)
            if (std::ranges::count(chosen, field.id, &Boundary::id) == 0)
                chosen.push_back(field);
    }
    constexpr size_t mostFields = 2000;
    if (chosen.size() > mostFields)
        return fail("{}: a farm has at most {} fields, and these are {}", request.file.string(),
                    withThousands(mostFields), withThousands(std::ssize(chosen)));
    for (Boundary& field : chosen) {
        TILTH_CHECK(settleCrs(field, request).at(request.file.string()));
        if (field.crs == chosen[0].crs)
            continue;
        const Result<CrsTransform> transform = CrsTransform::between(field.crs, chosen[0].crs);
        const std::optional<Region> mapped = transform ? mapRegion(field.region, *transform) : std::nullopt;
        if (!mapped)
            return fail("{}: the coordinate systems of its fields {} and {} do not go together",
                        request.file.string(), chosen[0].id, field.id);
        field.region = *mapped;
        field.crs = chosen[0].crs;
    }
    return chosen;
}

Result<Region> placeField(const Boundary& field, const Georeference& scene, Warnings& warnings) {
    TILTH_TRY(const PointMap toScene, mapToScene(scene, field.crs));
    const auto placed = mapRegion(field.region, [&](Point point) {
        const auto mapped = toScene(point);
        return mapped ? std::optional(roundedToMicrometres(*mapped)) : std::nullopt;
    });
    if (!placed)
        return fail("the field has points that lie nowhere on the earth, so its coordinate system is likely "
                    "wrong; give --field-crs");
    for (const std::string& remark : field.remarks)
        if (std::string warning = "the outline: " + remark; std::ranges::count(warnings, warning) == 0)
            warnings.push_back(std::move(warning));
    std::vector<std::string> faults;
    if (field.unclosed)
        faults.emplace_back("a ring that was not closed");
    Region region = repairRegion(*placed, faults);
    if (region.empty())
        return fail("the field's outline encloses no area");
    if (!faults.empty())
        warnings.push_back(fmt::format("the field's outline was repaired: {}", fmt::join(faults, "; ")));
    return region;
}

} // namespace tilth
