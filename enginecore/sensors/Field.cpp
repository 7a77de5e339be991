#include "sensors/Field.h"

#include "base/Limits.h"
#include "base/Text.h"
#include "geo/RegionAlgebra.h"

namespace tilth {

const Kind& Field::kind() {
    static const Kind table = makeKind<Field>(
        "field", "Field", "An area that sensors must cover. Without any, that is the whole terrain.",
        {parameter(
             "outline", &Field::outline,
             {.label = "Outline",
              .help = "A WKT polygon or multipolygon, in metres east and north of the terrain's centre.",
              .internal = true}),
         parameter("attributes", &Field::attributes,
                   {.label = "Attributes",
                    .help = "Those of its file, as a JSON object. They go out with it again.",
                    .internal = true}),
         parameter("crop", &Field::crop,
                   {.label = "Crop",
                    .help = "What grows on it; usual is the crop of the scene's soil.",
                    .choices = {"usual", "wheat", "maize", "potato", "grass"}}),
         parameter("texture", &Field::texture,
                   {.label = "Soil",
                    .help = "Its soil's texture; usual is that of the scene's soil.",
                    .choices = {"usual", "sand", "sandy-loam", "loam", "silt-loam", "clay"}}),
         parameter("sowing", &Field::sowing,
                   {.label = "Sowing day",
                    .help = "The day of the year; at 0 it is that of the scene's soil.",
                    .limits = {0, 366}}),
         parameter("sensors", &Field::sensors,
                   {.label = "Sensors",
                    .help = "How many of a farm's count it gets; at -1 its share by area.",
                    .limits = {-1, limits::sensors},
                    .slider = {-1, 20}}),
         parameter("irrigated", &Field::irrigated,
                   {.label = "Irrigated",
                    .help = "Days and millimetres for the forecast, such as 2021-07-03 25, with semicolons "
                            "between."})});
    return table;
}

Result<std::map<Date, double>> Field::irrigations() const {
    std::map<Date, double> all;
    for (const std::string_view entry : words(irrigated, ";")) {
        const auto parts = words(entry);
        if (parts.empty())
            continue;
        const Result<Date> date = parseDate(parts[0], DateOrder::Unknown);
        if (!date || parts.size() != 2 || !Range{0, 1000}.contains(parseNumber(parts[1]).value_or(-1)))
            return fail("irrigated: '{:.40}' is not a day and up to 1,000 millimetres, such as 2021-07-03 25",
                        trim(entry));
        all[*date] += *parseNumber(parts[1]);
    }
    return all;
}

Result<> Field::check() const {
    TILTH_CHECK(irrigations());
    return checkRegion(*outline).at("outline");
}

Soil Field::soilFrom(Soil usual) const {
    usual.crop = crop > 0 ? Soil::Crop(crop - 1) : usual.crop;
    usual.texture = texture > 0 ? Soil::Texture(texture - 1) : usual.texture;
    usual.sowing = sowing > 0 ? sowing : usual.sowing;
    return usual.resolved();
}

const Kind& Zone::kind() {
    static const Kind table = makeKind<Zone>(
        "zone", "Zone", "The parts of a field that are alike.",
        {parameter("outline", &Zone::outline,
                   {.label = "Outline", .help = "As for the field.", .internal = true}),
         parameter("number", &Zone::number,
                   {.label = "Number",
                    .help = "Zones are numbered from the lowest values of their first layer up.",
                    .limits = {1, 99},
                    .slider = {1, 8}}),
         parameter(
             "layers", &Zone::layers,
             {.label = "Layers", .help = "Those that tell what is typical of it, with commas between."})});
    return table;
}

Result<> Zone::check() const {
    return checkRegion(*outline).at("outline");
}

const Kind& Exclusion::kind() {
    static const Kind table = makeKind<Exclusion>(
        "exclusion", "Exclusion zone", "An area that no new sensor may stand in. It must still be covered.",
        {parameter("outline", &Exclusion::outline,
                   {.label = "Outline", .help = "As for the field.", .internal = true})});
    return table;
}

Result<> Exclusion::check() const {
    return checkRegion(*outline).at("outline");
}

} // namespace tilth
