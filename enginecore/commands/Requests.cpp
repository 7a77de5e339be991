#include "commands/Requests.h"

#include "base/Text.h"
#include "project/IgnoredKeys.h"

namespace tilth {
namespace {

Result<ElevationRequest> elevationRequestFrom(const Arguments& arguments) {
    const std::vector<std::string> files = arguments.list("--dem");
    ElevationRequest request{files.front(), arguments.text("--crs"), arguments.text("--z-unit")};
    request.moreTiles.assign(files.begin() + 1, files.end());
    TILTH_TRY(request.nodata, arguments.number("--nodata"));
    TILTH_TRY(request.range, arguments.range("--range"));
    TILTH_TRY(request.cell, arguments.number("--cell"));
    TILTH_TRY(request.encoding, arguments.choice("--encoding", {"terrain-rgb", "terrarium", "grey"}));
    TILTH_TRY(request.raw.size, arguments.pair("--size", 'x'));
    TILTH_TRY(const auto bits, arguments.choice("--bits", {"8", "16", "32"}));
    TILTH_TRY(const auto byteOrder, arguments.choice("--byte-order", {"little", "big"}));
    TILTH_TRY(const auto firstRow, arguments.choice("--first-row", {"north", "south"}));
    if (bits)
        request.raw.bits = int(*parseNumber(*bits));
    if (firstRow)
        request.southFirst = firstRow == "south";
    request.raw.bigEndian = byteOrder == "big";
    request.fillVoids = arguments.has("--fill-voids");
    return request;
}

} // namespace

Result<ImportRequest> importRequestFrom(const Arguments& arguments, const TableOptions& tables) {
    ImportRequest request{.photo = arguments.text("--photo")};
    if (arguments.has("--dem")) {
        TILTH_TRY(request.elevation, elevationRequestFrom(arguments));
        request.elevation->tables = tables;
    }
    if (arguments.has("--field"))
        request.field = {*arguments.text("--field"), arguments.text("--feature"),
                         arguments.text("--field-crs"), tables};
    if (const std::vector<std::string> features = arguments.list("--feature");
        request.field && !features.empty()) {
        request.field->feature = features.front();
        request.field->moreFeatures.assign(features.begin() + 1, features.end());
    }
    if (const auto text = arguments.text("--bands")) {
        const auto numbers = split(*text, ',');
        if (numbers.size() != 3 || !std::ranges::all_of(numbers, [](std::string_view number) {
                return Range{1, 9999}.contains(parseNumber(number).value_or(0));
            }))
            return fail("--bands: '{:.40}' is not the numbers of red, green and blue, such as 3,2,1", *text);
        request.bands = {*parseNumber(numbers[0]), *parseNumber(numbers[1]), *parseNumber(numbers[2])};
    }
    TILTH_TRY(request.flatCell, arguments.number("--cell"));
    if (request.flatCell && *request.flatCell <= 0)
        return fail("--cell: it must be above 0");
    return request;
}

Result<ExportRequest> exportRequestFrom(const Arguments& arguments) {
    ExportRequest request{arguments.text("FILE").value_or(""), arguments.text("--map"),
                          arguments.text("--for")};
    request.what = arguments.text("--what");
    request.instancing = arguments.has("--instancing");
    TILTH_TRY(request.size, arguments.pair("--size", 'x'));
    TILTH_TRY(request.range, arguments.range("--range"));
    TILTH_TRY(request.tiles, arguments.pair("--tiles", 'x'));
    TILTH_TRY(request.onlyTile, arguments.pair("--only-tile", ','));
    TILTH_TRY(request.error, arguments.number("--error"));
    return request;
}

Result<Settings> settingsWithFlags(const Settings& settings, const Arguments& arguments) {
    std::vector<Assignment> values;
    for (const Parameter& parameter : settings.kind().parameters) {
        const std::string flag = fmt::format("--{}", parameter.key);
        if (const auto text = arguments.text(flag)) {
            TILTH_TRY(Value value, parameter.parse(*text).at(flag));
            TILTH_CHECK(parameter.validate(value).at(flag));
            values.push_back({&parameter, std::move(value)});
        }
    }
    return settings.with(values);
}

void warnOfIgnoredFlags(const Project& project, const Settings& settings, const Arguments& arguments,
                        Warnings& warnings) {
    for (const Parameter& parameter : settings.kind().parameters)
        if (const std::string why = whyIgnored(project, settings, parameter);
            !why.empty() && arguments.has(fmt::format("--{}", parameter.key)))
            warnings.push_back(fmt::format("--{} has no effect while {}", parameter.key, why));
}

} // namespace tilth
