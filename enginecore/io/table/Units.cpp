#include "io/table/Units.h"

#include "base/Text.h"

namespace tilth {

namespace {

struct SpeltUnit {
    Dimension dimension;
    Unit unit;
    std::string_view spellings; ///< Besides its name, as spellingOf() gives them.
};

const std::vector<SpeltUnit>& speltUnits() {
    using enum Dimension;
    static const std::vector<SpeltUnit> all{
        {Temperature, {"°C"}, "degc celsius oc degreesc degreec degreescelsius gradencelsius gradc"},
        {Temperature, {"°F", 5.0 / 9, -160.0 / 9}, "degf fahrenheit of degreesf degreef degreesfahrenheit"},
        {Temperature, {"K", 1, -273.15}, "kelvin"},
        {Depth, {"mm"}, "millimeters millimetres lm2 kgm2"},
        {Depth, {"in", 25.4}, "inch inches"},
        {Depth, {"cm", 10}, ""},
        {Depth, {"m", 1000}, ""},
        {Depth, {"mm/day", 1, 0, true}, "mmd mmd1"},
        {Depth, {"in/day", 25.4, 0, true}, "ind inchday inchesday"},
        {Depth, {"mm/h", 24, 0, true}, "mmhr mmhour mmh1"},
        {Depth, {"in/h", 24 * 25.4, 0, true}, "inhr inhour"},
        {Radiation, {"MJ/m²"}, "mj mjm mjsqm"},
        {Radiation, {"W/m²", 0.0864, 0, true}, "wm wsqm wattsm2 wattm2"},
        {Radiation, {"kW/m²", 86.4, 0, true}, "kw kwm"},
        {Radiation, {"kWh/m²", 3.6}, "kwh kwhm kwhrm2"},
        {Radiation, {"Wh/m²", 0.0036}, "wh whm whrm2"},
        {Radiation, {"kJ/m²", 0.001}, "kj kjm"},
        {Radiation, {"J/m²", 1e-6}, "jm"},
        {Radiation, {"J/cm²", 0.01}, "jcm"},
        {Radiation, {"Ly", 0.04184}, "langley langleys calcm2"},
        {Radiation, {"MJ/m²/day", 1, 0, true}, "mjm2d mjm2d1 mjm2day1 mjmd mjmday"},
        {Radiation, {"kWh/m²/day", 3.6, 0, true}, "kwhm2d kwhrm2day"},
        {Radiation, {"kJ/m²/day", 0.001, 0, true}, "kjm2d"},
        {Radiation, {"Ly/day", 0.04184, 0, true}, "lyd langleysday"},
        {Radiation, {"MJ/m²/h", 24, 0, true}, "mjhr mjm2hr mjm2hour"},
        {Humidity, {"%"}, "percent percents procenten"},
        {Humidity, {"fraction", 100}, "frac ratio 01"},
        {Speed, {"m/s"}, "ms1 mps meterssecond metressecond msec"},
        {Speed, {"km/h", 1 / 3.6}, "kph kmph kmhr kmh1 kilometershour"},
        {Speed, {"mph", 0.44704}, "mileshour mih"},
        {Speed, {"knots", 0.514444}, "kn kt kts"},
        {Speed, {"km/day", 1 / 86.4}, "kmd km"},
        {Speed, {"miles/day", 1.609344 / 86.4}, "miles mi"},
        {Pressure, {"kPa"}, ""},
        {Pressure, {"hPa", 0.1}, "mb mbar mbars"},
        {Pressure, {"Pa", 0.001}, ""},
        {Duration, {"h"}, "hr hrs hour hours uur"},
        {Duration, {"min", 1.0 / 60}, "minutes"},
        {Duration, {"s", 1.0 / 3600}, "sec seconds"},
        {Moisture, {"m³/m³"}, "cm3cm3 fraction frac vv"},
        {Moisture, {"%", 0.01}, "percent volpct pctvol pctvwc"},
        {Length, {"m"}, "metres meters metre meter"},
        {Length, {"cm", 0.01}, ""},
        {Length, {"ft", 0.3048}, "feet foot"},
        {Length, {"ftUS", 1200.0 / 3937}, "usft"},
        {Length, {"mm", 0.001}, ""},
        {Length, {"in", 0.0254}, "inch inches"},
        {Conductivity, {"dS/m"}, "mscm mmhoscm"},
        {Conductivity, {"mS/m", 0.01}, ""},
        {Conductivity, {"S/m", 10}, ""},
        {Conductivity, {"uS/cm", 0.001}, "scm"}, // As which µS/cm is spelt.
    };
    return all;
}

/// Lower-case letters and digits.
std::string spellingOf(std::string_view text) {
    std::string spelling;
    for (const std::string lower = lowerCase(text); const char& letter : lower) {
        const std::string_view rest(&letter);
        if (std::isalnum(static_cast<unsigned char>(letter)))
            spelling += letter;
        spelling += letter == '%'           ? "pct"
                    : rest.starts_with("²") ? "2"
                    : rest.starts_with("³") ? "3"
                    : rest.starts_with("℃") ? "c"
                    : rest.starts_with("℉") ? "f"
                                            : "";
    }
    return spelling;
}

} // namespace

std::vector<Unit> unitsOf(Dimension dimension) {
    std::vector<Unit> units;
    for (const SpeltUnit& entry : speltUnits())
        if (entry.dimension == dimension)
            units.push_back(entry.unit);
    return units;
}

std::optional<Unit> parseUnit(std::string_view text, Dimension dimension) {
    text = trim(text);
    const std::string spelling = spellingOf(text);
    for (const SpeltUnit& entry : speltUnits())
        if (entry.dimension == dimension && (spelling == spellingOf(entry.unit.name) ||
                                             std::ranges::count(words(entry.spellings), spelling) > 0))
            return entry.unit;
    if (text.starts_with("in "))
        return parseUnit(text.substr(3), dimension);
    for (const std::string_view tenth : {"0.1", "tenths of ", "tenths ", "1/10"})
        if (std::optional<Unit> unit =
                text.starts_with(tenth) ? parseUnit(text.substr(tenth.size()), dimension) : std::nullopt)
            return Unit{"0.1 " + unit->name, unit->scale / 10, unit->offset, unit->isRate};
    return std::nullopt;
}

} // namespace tilth
