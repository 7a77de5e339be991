#include "importers/HeightDecoding.h"

#include "base/Text.h"
#include "terrain/HeightStatistics.h"

namespace tilth {
namespace {

constexpr double internationalFoot = 0.3048;
constexpr double surveyFoot = 1200.0 / 3937;

/// Height = stored value times `scale`, plus `offset`.
struct HeightCode {
    std::string name;
    double scale = 1;
    double offset = 0;
};

const HeightCode terrainRgb{"Terrain-RGB", 0.1, -10'000};
const HeightCode terrarium{"Terrarium", 1.0 / 256, -32'768};

std::optional<HeightCode> unitNamed(std::string_view text) {
    const std::string name = lowerCase(trim(text));
    if (name == "m" || name.starts_with("met"))
        return HeightCode{"m"};
    if (name == "cm" || name.starts_with("centimet"))
        return HeightCode{"cm", 0.01};
    if (name.find("ft") == std::string::npos && name.find("foot") == std::string::npos &&
        name.find("feet") == std::string::npos)
        return std::nullopt;
    return name.find("us") == std::string::npos ? HeightCode{"ft", internationalFoot}
                                                : HeightCode{"ftUS", surveyFoot};
}

HeightCode unitOfLength(double metres) {
    return {metres == 1                                   ? "m"
            : std::abs(metres - internationalFoot) < 1e-9 ? "ft"
            : std::abs(metres - surveyFoot) < 1e-9        ? "ftUS"
                                                          : fmt::format("{:g} m", metres),
            metres};
}

Result<HeightCode> chooseUnit(const RasterHeader& header, const std::optional<Crs>& crs,
                              const ElevationRequest& request, Warnings& warnings) {
    if (request.heightUnit) {
        if (const auto unit = unitNamed(*request.heightUnit))
            return *unit;
        return fail("--z-unit '{}' is not one of m, ft, ftUS", *request.heightUnit);
    }
    if (const auto unit = unitNamed(header.heightUnit))
        return *unit;
    if (crs && crs->metresPerHeightUnit)
        return unitOfLength(*crs->metresPerHeightUnit);
    const HeightCode likeTheGrid = unitOfLength(crs ? crs->metresPerUnit : 1);
    if (likeTheGrid.scale != 1 || !header.heightUnit.empty())
        warnings.push_back(fmt::format("the file gives no known unit for its heights, so they are taken as "
                                       "{} like its grid; give --z-unit to correct that",
                                       likeTheGrid.name));
    return likeTheGrid;
}

/// Whether a code turns the values into land: heights found on the earth, with few cliffs between neighbours.
bool givesLand(const Grid<float>& values, const HeightCode& code) {
    const Range range = HeightStatistics::of(values.values()).range();
    size_t cliffs = 0;
    for (size_t index = 1; index < values.values().size(); ++index)
        cliffs += index % values.columns() != 0 &&
                  std::abs(values.values()[index] - values.values()[index - 1]) * code.scale > 250;
    return range.min * code.scale + code.offset > -11'000 && range.max * code.scale + code.offset < 9000 &&
           cliffs <= values.values().size() / 20;
}

/// Nothing for a grey picture, whose values become its levels.
Result<std::optional<HeightCode>> chooseColourCode(Grid<float>& values, const ElevationRequest& request,
                                                   Warnings& warnings) {
    if (request.encoding == "terrain-rgb" || request.encoding == "terrarium")
        return std::optional(request.encoding == "terrarium" ? terrarium : terrainRgb);
    constexpr int white = 0x010101;
    if (request.encoding == "grey" || std::ranges::all_of(values.values(), [](float value) {
            return std::isnan(value) || int(value) % white == 0;
        })) {
        values =
            values.map([](float value) { return std::isnan(value) ? value : float(int(value) >> 8 & 255); });
        return std::optional<HeightCode>();
    }
    for (const HeightCode& code : {terrainRgb, terrarium})
        if (givesLand(values, code)) {
            warnings.push_back(fmt::format(
                "its colours are taken as {} heights; give --encoding to correct that", code.name));
            return std::optional(code);
        }
    return fail("it is a colour picture. If its colours are heights, give --encoding terrain-rgb, terrarium "
                "or grey; if it is a photo, import it with --photo");
}

Result<HeightCode> chooseCode(Grid<float>& values, const RasterHeader& header, const std::optional<Crs>& crs,
                              const ElevationRequest& request, Warnings& warnings) {
    if (header.coding == Coding::Rgb) {
        TILTH_TRY(const auto code, chooseColourCode(values, request, warnings));
        if (code)
            return *code;
    }
    TILTH_TRY(const HeightCode unit, chooseUnit(header, crs, request, warnings));
    const Range stored = HeightStatistics::of(values.values()).range();
    const bool fractions = header.coding == Coding::Lengths && stored.min >= 0 && stored.max <= 1;
    if (header.coding == Coding::Lengths && !request.range) {
        if (fractions && !header.placement && stored.span() > 0)
            warnings.emplace_back(
                "all its values lie between 0 and 1; if they are fractions of a range, give that as --range");
        return HeightCode{unit.name, header.scale * unit.scale, header.offset * unit.scale};
    }
    if (header.coding == Coding::Lengths && !fractions)
        return fail("it holds real heights, {:g} to {:g}, so leave --range out", stored.min, stored.max);
    const double top = fractions ? 1 : header.coding == Coding::Levels16 ? 65535 : 255;
    if (!request.range)
        return fail("it holds levels from 0 to {}, and does not say what heights those are; give --range "
                    "MIN:MAX, such as 0:250",
                    top);
    const HeightCode code{unit.name, request.range->span() * unit.scale / top,
                          request.range->min * unit.scale};
    if (top == 255)
        warnings.push_back(
            fmt::format("it has only 8 bits, so its heights come in steps of {:.3g} m", code.scale));
    return code;
}

/// Files often lose the note of which value marks a void. No land is as high or low as these.
void voidImplausible(Grid<float>& values, Warnings& warnings) {
    const bool hasTrench = std::ranges::any_of(
        values.values(), [](float value) { return value != -9999 && value > -11'000 && value < -9000; });
    std::int64_t count = 0;
    float example = 0;
    for (float& value : values.values())
        if (std::abs(value) >= 99'999 || value == -32'768 || value == -32'767 ||
            (value == -9999 && !hasTrench)) {
            example = std::exchange(value, NAN);
            ++count;
        }
    if (count > 0)
        warnings.push_back(fmt::format("it has {} with values such as {:g}, which it does not declare as "
                                       "nodata; they are taken as voids",
                                       counted(count, "cell"), example));
}

} // namespace

double metresIn(std::string_view unit) {
    return unitNamed(unit).value_or(HeightCode{}).scale;
}

Result<std::string> decodeHeights(Grid<float>& values, const RasterHeader& header,
                                  const std::optional<Crs>& crs, const ElevationRequest& request,
                                  Warnings& warnings) {
    if (request.nodata)
        std::ranges::replace(values.values(), float(*request.nodata), NAN);
    if (header.coding == Coding::Lengths)
        voidImplausible(values, warnings);
    TILTH_TRY(const HeightCode code, chooseCode(values, header, crs, request, warnings));
    if (code.scale != 1 || code.offset != 0)
        for (float& value : values.values())
            value = float(value * code.scale + code.offset);
    return code.name;
}

} // namespace tilth
