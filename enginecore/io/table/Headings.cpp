#include "io/table/Headings.h"

#include "base/Text.h"

#include <regex>

namespace tilth {

namespace {

/// Lower-case words, without what stands in brackets: "AirTC_Max (Deg C)" gives "air tc max".
std::string phraseOf(std::string_view heading) {
    std::string phrase;
    int depth = 0;
    char before = ' ';
    for (const char letter : heading.substr(0, 200)) {
        depth += int(letter == '(' || letter == '[') - int(depth > 0 && (letter == ')' || letter == ']'));
        const bool isPart = depth == 0 && std::isalnum(static_cast<unsigned char>(letter));
        if (!isPart || (std::islower(static_cast<unsigned char>(before)) &&
                        std::isupper(static_cast<unsigned char>(letter))))
            phrase += ' ';
        if (isPart)
            phrase += letter;
        before = letter;
    }
    return lowerCase(fmt::format("{}", fmt::join(words(phrase), " ")));
}

/// The first that a heading matches gives its role, and its place here is its rank.
struct Rule {
    std::string_view role; ///< Empty for what is of no use.
    std::regex pattern;

    Rule(std::string_view name, const char* text) : role(name), pattern(text) {}
};

const std::vector<Rule>& timeRules() {
    static const std::vector<Rule> rules{
        {"", R"(zone|offset|\b(max|min|gust)|sun(rise|set))"},
        {"date", R"(^(date|datum|fecha|data|yyyymmdd|date ?time|time ?stamps?|valid time)\b)"},
        {"date", R"(\b(date|datum|datetime|time ?stamp)\b)"},
        {"year", "^(year|yr|yyyy|jahr)$"},
        {"month", "^(month|mo|mon|mm|monat)$"},
        {"doy", "^(doy|day ?of ?year|yday|julian ?day|jday|jul)$"},
        {"day", "^(day|dy|dd|tag)$"},
        {"time", R"(^((local|lst|utc) )?(time|hour|hr|hh|zeit|uhrzeit)( (utc|gmt|local).*)?$)"},
    };
    return rules;
}

const std::vector<Rule>& weatherRules() {
    static const std::vector<Rule> rules{
        {"",
         R"(dir|gust|flag|prob|attrib|^q[cn]\b|quality|\bstd\b|\btm[xn]\b|\btime\b|(precip\w*|rain) (hours|duration)|cover|type|snow|^sn(wd|ow)|)"
         R"(^swe$|apparent|feels|chill|index|bulb|panel|^ptemp|logger|batt|soil|ground|grass|^sur |surface temp|leaf|canopy|water|deficit|)"
         R"(\bvpd|\bnet\b|\bpar\b|\buv|clr ?sky|\btoa\b|diffuse|long ?wave|\blw\b|accum|cumul|ytd|normal|record|depart|intensity|\brate\b|)"
         R"(^(stn|stations?|name|latitude|longitude|elevation|eor)\b|^et|evapo|^\d+ ?[ap]m\b|direct|\bid$|deg(ree)? days|sensor temp)"},
        {"dew-point", "dew|^td(mean|avg)?$"},
        {"vapour-pressure", R"(^vp\b|vap(ou?r)? ?pres|^ea$)"},
        {"humidity", R"(\brh|rh\b|hum|feuchte)"},
        {"wind", R"((wind|\bws).*(\b|s)2 ?m\b|^u2\b)"},
        {"wind", R"(wind(?! ?run)|^ws|wspd|wndsp|awnd)"},
        {"wind", "wind ?run"},
        {"radiation",
         R"(srad|solar|sol rad|radia|short ?wave|sfc ?sw|^rs\b|^slr|global ?(rad|str)|\bghi\b|insolation)"},
        {"day-length", "^dayl$|day ?length|daylight duration"},
        {"sunshine", "sunshine|sun hours"},
        {"irrigation", "^irrig"},
        {"rain", "precip|prcp|^prec|^ppt|^p (daily )?calc|niederschlag"},
        {"rain", R"((\b|total|daily)rain|\bregen|pluie|lluvia)"},
        {"temperature",
         R"(temp|^t ?(max|min|avg|mean|air)|^t\b|^t2m|air ?t|(max|min)(imum)? ?(t\b|air)|^t[xn]$|^(high|low)$)"},
    };
    return rules;
}

const std::vector<Rule>& readingRules() {
    static const std::vector<Rule> rules{
        {"", R"(logger|batt|panel|^ptemp|\bair\b|reference|flag|\bqc\b|\bstd\b|\braw\b|^record$|^units?$)"},
        {"depth", R"(^((sensor|probe|soil|measurement) )?(depth|tiefe)( ?(m|cm|mm|in|inch|inches|ft))?$)"},
        {"quantity", "^(variable|quantity|parameter|measurand|measurement|metric)( name| type)?$"},
        {"value", "^(value|reading|wert)$"},
        {"conductivity", R"(\bec\d*\b|conduct|^port ?\d+ ?ec$)"},
        {"moisture", R"(moist|\bvwc?|vwc?\b|theta|\bswc|water ?content)"},
        {"moisture", R"(^sm ?\d)"},
        {"temperature", R"(soil ?t|tsoil|^port ?\d+ ?c$|^ts ?\d)"},
        {"temperature", R"(temp|^t\b)"},
        {"id", R"(^(source ?|sensor ?|station ?|probe ?|device ?)?id\b)"},
        {"id", "^(sensor|station|name|probe|site|device)"},
    };
    return rules;
}

const std::vector<Rule>& pointRules() {
    static const std::vector<Rule> rules{
        {"lon", "^(gps )?(lon|long|lng|longitude)( ?(deg|dd|dms|wgs ?84))?$"},
        {"lat", "^(gps )?(lat|latitude)( ?(deg|dd|dms|wgs ?84))?$"},
        {"east", "^east ?m$"},
        {"north", "^north ?m$"},
        {"easting", "^(eastings?( ?m| ?ft)?|rechtswert)$"},
        {"northing", "^(northings?( ?m| ?ft)?|hochwert)$"},
        {"easting", "^(x ?m?|east|e|point ?x|x ?coord|utm ?[xe])$"},
        {"northing", "^(y ?m?|north|n|point ?y|y ?coord|utm ?[yn])$"},
        {"coordinates",
         "^(gps )?(coordinates?|coords|lat(itude)? ?lo?ng?(itude)?|position|location|gps|wkt|geometry)$"},
        {"elevation", "^(z|elevation|elev|height|altitude|alt|h)( ?(m|cm|ft|feet|ft ?us))?$"},
        {"mast", "^(highest )?mast( ?(m|ft|height))?$"},
        {"id", "^(source ?|sensor ?|station ?)?id$"},
        {"id", "^((sensor ?)?name|sensor|station|site|label|probe|point)$"},
    };
    return rules;
}

std::optional<Meaning> firstMatch(const std::vector<Rule>& rules, const std::string& phrase) {
    const auto rule = std::ranges::find_if(
        rules, [&](const Rule& each) { return std::regex_search(phrase, each.pattern); });
    return rule == rules.end()
               ? std::nullopt
               : std::optional(Meaning{findRole(rule->role), int(rule - rules.begin()), rule->role.empty()});
}

/// Only temperature and humidity have a use for their extremes.
Meaning withStatistic(Meaning meaning, const std::string& phrase) {
    static const std::regex highest(R"(max|\bhi(gh(est)?)?(\b|temp)|^tx$)");
    static const std::regex lowest(R"((^|[^\d ]|[^\d] )min(?!ute)|\blo(w(est)?)?(\b|temp)|^tn$|2m ?min)");
    const bool isHighest = std::regex_search(phrase, highest);
    if (!meaning.role || (!isHighest && !std::regex_search(phrase, lowest)))
        return meaning;
    const std::string stem = meaning.role->name == "temperature" ? "t"
                             : meaning.role->name == "humidity"  ? "rh"
                                                                 : "";
    return {findRole(stem + (isHighest ? "max" : "min")), meaning.rank, stem.empty()};
}

} // namespace

std::span<const ColumnRole> roles() {
    using enum TableKind;
    static const std::vector dated{Weather, Readings};
    static const std::vector<ColumnRole> all{
        {"date", "Date", dated},
        {"time", "Time of day", dated},
        {"year", "Year", dated},
        {"month", "Month", dated},
        {"day", "Day", dated},
        {"doy", "Day of the year", dated},
        {"tmax", "Highest temperature", {Weather}, Dimension::Temperature},
        {"tmin", "Lowest temperature", {Weather}, Dimension::Temperature},
        {"temperature", "Temperature", dated, Dimension::Temperature},
        {"rain", "Rain", {Weather}, Dimension::Depth},
        {"irrigation", "Irrigation", {Weather}, Dimension::Depth},
        {"radiation", "Solar radiation", {Weather}, Dimension::Radiation},
        {"sunshine", "Sunshine", {Weather}, Dimension::Duration},
        {"day-length", "Length of day", {Weather}, Dimension::Duration},
        {"dew-point", "Dew point", {Weather}, Dimension::Temperature},
        {"vapour-pressure", "Vapour pressure", {Weather}, Dimension::Pressure},
        {"rhmax", "Highest humidity", {Weather}, Dimension::Humidity},
        {"rhmin", "Lowest humidity", {Weather}, Dimension::Humidity},
        {"humidity", "Mean humidity", {Weather}, Dimension::Humidity},
        {"wind", "Wind", {Weather}, Dimension::Speed},
        {"id", "Name", {Readings, Points}},
        {"moisture", "Moisture", {Readings}, Dimension::Moisture},
        {"conductivity", "Conductivity", {Readings}, Dimension::Conductivity, true},
        {"depth", "Depth", {Readings}, Dimension::Length, true},
        {"quantity", "What was measured", {Readings}, Dimension::None, true},
        {"value", "Its value", {Readings}, Dimension::None, true},
        {"lon", "Longitude", {Points}},
        {"lat", "Latitude", {Points}},
        {"coordinates", "Latitude and longitude", {Points}},
        {"easting", "Easting", {Points}},
        {"northing", "Northing", {Points}},
        {"east", "East of the centre", {Points}},
        {"north", "North of the centre", {Points}},
        {"elevation", "Elevation", {Points}, Dimension::Length},
        {"mast", "Highest mast", {Points}, Dimension::Length},
    };
    return all;
}

const ColumnRole* findRole(std::string_view name) {
    const auto found = std::ranges::find(roles(), name, &ColumnRole::name);
    return found == roles().end() ? nullptr : &*found;
}

Meaning meaningOf(std::string_view heading, TableKind kind, std::string_view statistic) {
    const std::string phrase = phraseOf(heading);
    if (kind == TableKind::Points)
        return firstMatch(pointRules(), phrase).value_or(Meaning{});
    if (const auto time = firstMatch(timeRules(), phrase); time && time->role)
        return *time;
    if (kind == TableKind::Readings)
        return firstMatch(readingRules(), phrase).value_or(Meaning{});
    const std::string whole = statistic.empty() ? phrase : phrase + ' ' + lowerCase(statistic);
    return withStatistic(firstMatch(weatherRules(), whole).value_or(Meaning{}), whole);
}

bool namesDate(std::string_view heading) {
    const auto meaning = firstMatch(timeRules(), phraseOf(heading));
    return meaning && meaning->role && meaning->role->name != "month";
}

bool namesPlace(std::string_view heading) {
    const ColumnRole* role = meaningOf(heading, TableKind::Points).role;
    return role && role->name != "id" && role->name != "elevation";
}

std::string headingKey(std::string_view heading) {
    std::string key = lowerCase(heading.substr(0, heading.find_first_of("([")));
    std::erase_if(key, [](unsigned char letter) { return !std::isalnum(letter); });
    return key;
}

std::optional<double> heightIn(std::string_view heading) {
    static const std::regex metres(R"((\d+(\.\d+)?) ?m(eters|etres)?(?![a-z/])|^u(\d+)\b)");
    const std::string lower = lowerCase(heading.substr(0, 200));
    std::smatch found;
    return std::regex_search(lower, found, metres) ? parseNumber(found.str(found[1].matched ? 1 : 4))
                                                   : std::nullopt;
}

std::optional<double> depthIn(std::string_view heading) {
    static const std::regex depth(
        R"((\d+(?:[.,]\d+)?)(?:(?: ?- ?|[ _]?to[ _]?)(\d+(?:[.,]\d+)?))?[ _]?(cm|mm|m|inch(?:es)?|in|ft|")(?=$|[ _)\],;:.]))");
    std::string lower = lowerCase(heading.substr(0, 200));
    std::ranges::replace(lower, ',', '.');
    std::smatch found;
    if (!std::regex_search(lower, found, depth) ||
        std::regex_search(found.prefix().str(), std::regex("(\\b0_|port ?|_0_)$")))
        return std::nullopt;
    return parseUnit(found[3] == "\"" ? "in" : found.str(3), Dimension::Length)
        ->of((*parseNumber(found.str(1)) + *parseNumber(found.str(found[2].matched ? 2 : 1))) / 2);
}

} // namespace tilth
