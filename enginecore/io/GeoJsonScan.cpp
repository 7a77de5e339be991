#include "io/GeoJsonScan.h"

#include "base/Text.h"

#include <nlohmann/json.hpp>

namespace tilth {
namespace {

using nlohmann::json;

std::string textAt(const json& object, const char* key) {
    const auto found = object.find(key);
    return found != object.end() && found->is_string() ? found->get<std::string>() : "";
}

/// How many lists lie round a position; 0 for what has no lines.
int nestingOf(const std::string& type) {
    if (type == "multipolygon")
        return 3;
    if (type == "polygon" || type == "multilinestring")
        return 2;
    return type == "linestring" ? 1 : 0;
}

Result<> checkPositions(const json& value, int nesting) {
    if (nesting == 0 && value.is_array() && value.size() >= 2 && value[0].is_number() &&
        value[1].is_number() && (value.size() == 2 || value[2].is_number()))
        return {};
    if (nesting == 0 || !value.is_array())
        return fail("its coordinates have {:.60} in place of {}", value.dump(),
                    nesting == 0 ? "two or three numbers, such as [10.5,50.2]" : "a list of positions");
    for (const json& item : value)
        TILTH_CHECK(checkPositions(item, nesting - 1));
    return {};
}

} // namespace

Result<GeoJsonScan> scanGeoJson(std::string_view text) {
    GeoJsonScan scan;
    Result<> sound;
    std::string member; // Of the root.
    const auto visit = [&](int depth, json::parse_event_t event, const json& value) {
        if (event == json::parse_event_t::key && depth == 1)
            member = value.get<std::string>();
        if (event != json::parse_event_t::object_end)
            return true;
        const std::string type = textAt(value, "type");
        if (member == "crs" && depth == 1 && (type == "name" || type == "link"))
            scan.crsName = textAt(value.value("properties", json()), "name");
        const int nesting = nestingOf(lowerCase(type));
        if (sound && nesting > 0 && value.contains("coordinates") && !value["coordinates"].is_null())
            sound = checkPositions(value["coordinates"], nesting);
        if (sound && member == "features" && depth == 2 && value.contains("geometry") && !type.empty() &&
            type != "Feature")
            sound = fail("a feature has the type '{:.30}', which must be exactly 'Feature'", type);
        return type != "Feature"; // Dropped, so that only one is in memory at a time.
    };
    std::ignore = json::parse(text, visit, /*allow_exceptions=*/false, /*ignore_comments=*/true);
    TILTH_CHECK(sound);
    return scan;
}

} // namespace tilth
