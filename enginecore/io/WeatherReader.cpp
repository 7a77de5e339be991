#include "io/WeatherReader.h"

#include "base/Limits.h"
#include "base/Parameter.h"
#include "base/Text.h"
#include "io/Table.h"
#include "io/TableDates.h"

#include <algorithm>
#include <cmath>

namespace tilth {

namespace {

struct Unit {
    std::string_view spellings; ///< With spaces between, as Table::unitOf gives them.
    double scale = 1;
    double offset = 0;
};

const std::vector<Unit> temperatureUnits{{"c degc celsius oc degreesc degreescelsius"},
                                         {"f degf fahrenheit of degreesf", 5.0 / 9, -160.0 / 9},
                                         {"k kelvin", 1, -273.15}};
const std::vector<Unit> depthUnits{
    {"mm mmd mmday mmd1 millimeters millimetres lm2"}, {"in inch inches", 25.4}, {"cm", 10}, {"m", 1000}};
const std::vector<Unit> radiationUnits{{"mj mjm mjm2 mjm2d mjm2day mjm2d1 mjmd mjmday"},
                                       {"wm2 wm", 0.0864},
                                       {"kwh kwhm kwhm2 kwhm2d kwhm2day", 3.6},
                                       {"kjm2 kjm kjm2d", 0.001},
                                       {"ly langley langleys", 0.04184},
                                       {"jcm2 jcm", 0.01}};
const std::vector<Unit> humidityUnits{{"pct percent"}};
const std::vector<Unit> windUnits{{"ms ms1 mps"},
                                  {"kmh kph kmhr kmh1", 1 / 3.6},
                                  {"mph", 0.44704},
                                  {"kn kt knots", 0.514444},
                                  {"kmd kmday", 1 / 86.4}};

struct Quantity {
    std::string_view what;
    std::string_view names; ///< With spaces between. A heading may go on after one.
    const std::vector<Unit>* units;
    Range possible;
    float DayWeather::* member;
};

const std::array<Quantity, 10> quantities{
    {{"highest temperature",
      "tmax maxt tempmax temperaturemax t2mmax temperature2mmax airtempmax airtmax maxairt maximumt "
      "maximumair hightemp",
      &temperatureUnits,
      {-90, 60},
      &DayWeather::high},
     {"lowest temperature",
      "tmin mint tempmin temperaturemin t2mmin temperature2mmin airtempmin airtmin minairt minimumt "
      "minimumair lowtemp",
      &temperatureUnits,
      {-90, 60},
      &DayWeather::low},
     {"rain",
      "precip prcp prec rain ppt totalprecip totalrain dailyrain",
      &depthUnits,
      {0, 2000},
      &DayWeather::rain},
     {"irrigation", "irrig", &depthUnits, {0, 2000}, &DayWeather::irrigation},
     {"solar radiation",
      "srad solar radiation shortwave allskysfcsw globalrad rs",
      &radiationUnits,
      {0, 50},
      &DayWeather::radiation},
     {"dew point", "tdew dew t2mdew", &temperatureUnits, {-90, 45}, &DayWeather::dewPoint},
     {"highest humidity",
      "rhmax maxrh humiditymax maxhum maxrel relativehumiditymax",
      &humidityUnits,
      {0, 105},
      &DayWeather::highHumidity},
     {"lowest humidity",
      "rhmin minrh humiditymin minhum minrel relativehumiditymin",
      &humidityUnits,
      {0, 105},
      &DayWeather::lowHumidity},
     {"mean humidity",
      "rhmean rhavg meanrh avgrh rh2m humidity relativehumidity rh",
      &humidityUnits,
      {0, 105},
      &DayWeather::highHumidity},
     {"wind",
      "windspeed wndsp wspd ws2m awnd u2 meanwind avgwind windrun wind",
      &windUnits,
      {0, 80},
      &DayWeather::wind}}};

/// A unit in brackets must be known. One that only ends the heading, as in tmax_f, counts if it is.
Result<Unit> unitOf(const Table& table, int column, const std::vector<Unit>& units) {
    const auto [spelling, isStated] = table.unitOf(column);
    for (const Unit& unit : units)
        if (std::ranges::count(words(unit.spellings), spelling) > 0)
            return unit;
    if (!isStated || spelling.empty())
        return units.front();
    return fail("{}: the unit of '{}' is not one that Tilth knows; it takes {} if none is given",
                table.placeOf(0), table.headings()[column], words(units.front().spellings).front());
}

/// NaN if it is missing.
Result<double> valueIn(const Table& table, size_t row, int column, const Unit& unit, Range possible) {
    const std::string word = lowerCase(table.text(row, column));
    if (table.isMissing(row, column) || word == "m" || word == "#n/a")
        return double(NAN);
    TILTH_TRY(const double given, word == "t" || word == "trace" ? 0.0 : table.number(row, column));
    if (given == -99 || given == -99.9 || given == -999 || given == -999.9 || given == -9999 ||
        given == 9999 || given == 999.9 || given == 9999.9)
        return double(NAN);
    if (const double value = given * unit.scale + unit.offset; possible.contains(value))
        return value;
    return fail("{}: {} cannot be {}; if it is in another unit, put that in brackets after the heading",
                table.placeOf(row), table.headings()[column], table.text(row, column));
}

/// Such as "2021-04-03, 2021-05-01 to 2021-05-09".
std::string spansOf(const WeatherRecord& record, const std::vector<size_t>& days) {
    constexpr size_t most = 8;
    std::vector<std::string> spans;
    for (size_t first = 0, last = 0; first < days.size() && spans.size() <= most; first = ++last) {
        while (last + 1 < days.size() && days[last + 1] == days[last] + 1)
            ++last;
        spans.push_back(spans.size() == most
                            ? "and more"
                            : formatDate(record.dateOf(days[first])) +
                                  (last > first ? " to " + formatDate(record.dateOf(days[last])) : ""));
    }
    return fmt::format("{}", fmt::join(spans, ", "));
}

/// Gives the days that were missing. Water is taken as none, and all else is interpolated.
std::vector<size_t> fillGaps(std::vector<DayWeather>& days, const Quantity& quantity) {
    std::vector<size_t> known;
    std::vector<size_t> missing;
    for (size_t day = 0; day < days.size(); ++day)
        (std::isnan(days[day].*quantity.member) ? missing : known).push_back(day);
    for (const size_t day : missing)
        if (quantity.units == &depthUnits) {
            days[day].*quantity.member = 0;
        } else if (!known.empty()) {
            const auto next = std::ranges::lower_bound(known, day);
            const size_t after = next == known.end() ? known.back() : *next;
            const size_t before = next == known.begin() ? after : next[-1];
            days[day].*quantity.member =
                std::lerp(days[before].*quantity.member, days[after].*quantity.member,
                          after > before ? float(day - before) / float(after - before) : 0);
        }
    return missing;
}

Result<> readQuantity(const Table& table, int column, const Quantity& quantity,
                      const std::vector<Date>& dates, WeatherRecord& record, Warnings& warnings) {
    TILTH_TRY(const Unit unit, unitOf(table, column, *quantity.units));
    for (DayWeather& day : record.days)
        day.*quantity.member = NAN;
    for (size_t row = 0; row < table.rows(); ++row) {
        TILTH_TRY(const double value, valueIn(table, row, column, unit, quantity.possible));
        float& kept = record.days[(dates[row] - record.start).count()].*quantity.member;
        if (std::abs(kept - value) > 1e-3)
            return fail("{}: {} is here a second time, with another {}; Tilth needs one row for each day",
                        table.placeOf(row), formatDate(dates[row]), quantity.what);
        if (!std::isnan(value))
            kept = float(value);
    }
    if (const std::vector<size_t> missing = fillGaps(record.days, quantity);
        !missing.empty() && quantity.member != &DayWeather::irrigation)
        warnings.push_back(fmt::format("{}: the {} is missing on {}, and {}", table.file().string(),
                                       quantity.what, spansOf(record, missing),
                                       quantity.units == &depthUnits         ? "is taken as 0"
                                       : missing.size() < record.days.size() ? "is interpolated"
                                                                             : "is not used"));
    return {};
}

} // namespace

Result<WeatherRecord> readWeather(const Path& file, DateOrder order, Warnings& warnings) {
    TILTH_TRY(const Table table, Table::read(file, 2, datedHeadings));
    TILTH_TRY(const std::vector<Date> dates, datesIn(table, order));
    const auto [first, last] = std::ranges::minmax(dates);
    if ((last - first).count() >= limits::weatherDays)
        return fail("{}: it runs from {} to {}, which is beyond the limit of 200 years", file.string(),
                    formatDate(first), formatDate(last));
    WeatherRecord record{first, std::vector<DayWeather>((last - first).count() + 1)};

    for (const Quantity& quantity : quantities) {
        const bool isMean = quantity.what == "mean humidity";
        const auto column = table.columnStarting(
            words(quantity.names), std::array<std::string_view, 4>{"dir", "gust", "flag", "prob"});
        if (!column && quantity.member == &DayWeather::rain)
            warnings.push_back(
                fmt::format("{}: there is no column for rain, such as Precip, so none falls", file.string()));
        if (!column || (isMean && !std::isnan(record.days[0].highHumidity)))
            continue;
        TILTH_CHECK(readQuantity(table, *column, quantity, dates, record, warnings));
        for (DayWeather& day : isMean ? record.days : std::span<DayWeather>())
            day.lowHumidity = day.highHumidity;
    }
    if (std::isnan(record.days[0].high + record.days[0].low))
        return fail(
            "{}: it needs the day's highest and lowest temperature, as Tmax and Tmin; its headings are {}",
            file.string(), fmt::join(table.headings(), ", "));

    std::vector<size_t> swapped;
    for (size_t day = 0; day < record.days.size(); ++day)
        if (DayWeather& weather = record.days[day]; weather.low > weather.high) {
            std::swap(weather.low, weather.high);
            swapped.push_back(day);
        }
    if (!swapped.empty())
        warnings.push_back(
            fmt::format("{}: the lowest temperature is above the highest on {}; they are swapped",
                        file.string(), spansOf(record, swapped)));
    return record;
}

Result<std::vector<Measurement>> readMeasurements(const Path& file, DateOrder order, Warnings& warnings) {
    TILTH_TRY(const Table table, Table::read(file, 1, datedHeadings));
    TILTH_TRY(const std::vector<Date> dates, datesIn(table, order));
    const auto name = table.columnStarting(words("id sourceid sensor station name probe site"));
    const auto moisture =
        table.columnStarting(words("moisture soilmoisture vw port1vw theta swc watercontent"));
    const auto temperature = table.columnStarting(words("temp soiltemp port1c tsoil"));
    if (!name || (!moisture && !temperature))
        return fail("{}: it needs the columns id, date, and moisture or temperature; its headings are {}",
                    file.string(), fmt::join(table.headings(), ", "));
    TILTH_TRY(const Unit degrees, temperature ? unitOf(table, *temperature, temperatureUnits) : Unit{});

    if (table.columns() > 2 + int(moisture.has_value()) + int(temperature.has_value()))
        for (const auto& column : {moisture, temperature})
            if (column)
                warnings.push_back(fmt::format("{}: of its {} columns, {} is read as {}", file.string(),
                                               table.columns(), table.headings()[*column],
                                               column == moisture ? "moisture" : "temperature"));

    std::vector<Measurement> all(table.rows());
    for (size_t row = 0; row < all.size(); ++row) {
        const std::string_view sensor = table.text(row, *name);
        all[row] = {std::string(sensor.starts_with('\'') ? sensor.substr(1) : sensor), dates[row]};
        TILTH_TRY(all[row].moisture,
                  moisture ? valueIn(table, row, *moisture, {}, {-0.1, 100}) : double(NAN));
        TILTH_TRY(all[row].temperature,
                  temperature ? valueIn(table, row, *temperature, degrees, {-60, 80}) : double(NAN));
    }
    // No soil is more water than not, so such values are percent.
    if (std::ranges::count_if(all, [](const Measurement& one) { return one.moisture > 1; }) >
        std::ranges::count_if(all, [](const Measurement& one) { return one.moisture <= 1; })) {
        warnings.push_back(fmt::format("{}: its moisture is taken as percent", file.string()));
        for (Measurement& one : all)
            one.moisture /= 100;
    }
    for (size_t row = 0; row < all.size(); ++row)
        if (all[row].moisture > 1)
            return fail(
                "{}: a moisture of {} does not go with the file's other values, which are shares of 1",
                table.placeOf(row), table.text(row, *moisture));
    return all;
}

} // namespace tilth
