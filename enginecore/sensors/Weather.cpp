#include "sensors/Weather.h"

#include "base/Limits.h"
#include "base/Random.h"

#include <algorithm>
#include <cmath>
#include <cstring>
#include <numbers>

namespace tilth {

namespace {

double vapourPressureAt(double celsius) {
    return 0.6108 * std::exp(17.27 * celsius / (celsius + 237.3));
}

double declinationOn(int dayOfYear) {
    return 0.409 * std::sin(2 * std::numbers::pi * dayOfYear / 365 - 1.39);
}

double sunsetAngle(double latitude, double declination) {
    return std::acos(std::clamp(-std::tan(latitude) * std::tan(declination), -1.0, 1.0));
}

/// Wet and dry spells by a Markov chain, and temperatures that wander about the yearly wave.
std::vector<DayWeather> generatedYear(const Weather& site, Date start) {
    constexpr double wetShare = 0.3;
    Random random(site.seed);
    std::vector<DayWeather> days(365);
    bool wet = false;
    double anomaly = 0;
    for (int index = 0; index < 365; ++index) {
        wet = random.unit() < (wet ? 0.58 : 0.18);
        anomaly = 0.75 * anomaly + random.between(-3.5, 3.5);
        const double mean =
            site.meanTemperature + anomaly +
            site.latitude / 4 *
                std::cos(2 * std::numbers::pi * (dayOfYear(start + std::chrono::days(index)) - 200) / 365);
        const double swing = (wet ? 3 : 5.5) + random.unit();
        days[index] = {float(mean + swing), float(mean - swing),
                       float(wet ? -std::log(1 - random.unit()) * site.yearlyRain / (365 * wetShare) : 0)};
    }
    return days;
}

} // namespace

const Kind& Weather::kind() {
    using W = Weather;
    static const Kind table = makeKind<W>(
        "weather", "Weather", "Daily weather from a file, or else a year that is generated.",
        {
            parameter("data", &W::data,
                      {.label = "Data",
                       .help = "A file of nine little-endian float32 values for each day.",
                       .internal = true}),
            parameter("start", &W::start, {.label = "First day", .help = "As YYYY-MM-DD."}),
            parameter("latitude", &W::latitude,
                      {.label = "Latitude", .help = "Of the station.", .unit = "°", .limits = {-90, 90}}),
            parameter("elevation", &W::elevation,
                      {.label = "Elevation",
                       .help = "Of the station.",
                       .unit = "m",
                       .limits = {-500, 9000},
                       .slider = {0, 3000},
                       .needs = {keyIsNot("data", "")}}),
            parameter("wind-height", &W::windHeight,
                      {.label = "Wind height",
                       .help = "At which the wind was measured.",
                       .unit = "m",
                       .limits = {0.2, 100},
                       .slider = {1, 10},
                       .needs = {keyIsNot("data", "")}}),
            parameter("seed", &W::seed,
                      {.label = "Seed",
                       .help = "Each gives another year.",
                       .slider = {0, 999},
                       .section = "Without a file",
                       .needs = {keyIs("data", "")}}),
            parameter("mean-temperature", &W::meanTemperature,
                      {.label = "Temperature",
                       .help = "The year's mean.",
                       .unit = "°C",
                       .limits = {-20, 35},
                       .needs = {keyIs("data", "")}}),
            parameter("yearly-rain", &W::yearlyRain,
                      {.label = "Rain",
                       .help = "In an average year.",
                       .unit = "mm",
                       .limits = {0, 12000},
                       .slider = {0, 2000},
                       .needs = {keyIs("data", "")}}),
        });
    return table;
}

Result<> Weather::check() const {
    TILTH_CHECK(parseDate(start, DateOrder::Unknown).at("start"));
    if (!data)
        return {};
    if (data->bytes.empty() || data->bytes.size() % sizeof(DayWeather) != 0 ||
        data->bytes.size() / sizeof(DayWeather) > limits::weatherDays)
        return fail("data: this is not up to 200 years of daily weather");
    for (const DayWeather& day : record().days)
        if (!std::isfinite(day.high + day.low + day.rain + day.irrigation) || day.low > day.high)
            return fail("data: a day's temperatures or rain are impossible");
    return {};
}

WeatherRecord Weather::record() const {
    WeatherRecord record{*parseDate(start, DateOrder::Unknown)};
    record.days = data ? std::vector<DayWeather>(data->bytes.size() / sizeof(DayWeather))
                       : generatedYear(*this, record.start);
    if (data)
        std::memcpy(static_cast<void*>(record.days.data()), data->bytes.data(), data->bytes.size());
    return record;
}

Weather Weather::holding(const WeatherRecord& days) const {
    Weather weather = *this;
    weather.start = formatDate(days.start);
    weather.data = makeBlob(
        {reinterpret_cast<const char*>(days.days.data()), std::span(days.days).size_bytes()}, ".f32");
    return weather;
}

double daylightHours(double latitudeDegrees, int dayOfYear) {
    return sunsetAngle(glm::radians(latitudeDegrees), declinationOn(dayOfYear)) * 24 / std::numbers::pi;
}

glm::dvec2 daySunshine(double latitudeDegrees, int dayOfYear) {
    const double latitude = glm::radians(latitudeDegrees);
    const double declination = declinationOn(dayOfYear);
    const double sunset = sunsetAngle(latitude, declination);
    const double alongAxis = sunset * std::sin(declination);
    const double outwards = std::cos(declination) * std::sin(sunset);
    return {alongAxis * std::cos(latitude) - outwards * std::sin(latitude),
            alongAxis * std::sin(latitude) + outwards * std::cos(latitude)};
}

double solarRadiation(double latitudeDegrees, int dayOfYear) {
    return 24 / std::numbers::pi * 4.92 * (1 + 0.033 * std::cos(2 * std::numbers::pi * dayOfYear / 365)) *
           daySunshine(latitudeDegrees, dayOfYear).y;
}

bool suitsPenmanMonteith(const DayWeather& day) {
    return !std::isnan(day.radiation) || !std::isnan(day.wind) || !std::isnan(day.dewPoint) ||
           !std::isnan(day.highHumidity);
}

double referenceEt(const DayWeather& day, int dayOfYear, const Weather& site) {
    const double mean = (day.high + day.low) / 2.0;
    const double outside = solarRadiation(site.latitude, dayOfYear);
    const double cloudless = std::sqrt(day.high - day.low);
    if (!suitsPenmanMonteith(day))
        return std::max(0.0023 * (mean + 17.8) * cloudless * 0.408 * outside, 0.0);

    const double high = vapourPressureAt(day.high);
    const double low = vapourPressureAt(day.low);
    const double actual = !std::isnan(day.dewPoint)      ? vapourPressureAt(day.dewPoint)
                          : std::isnan(day.highHumidity) ? low
                          : std::isnan(day.lowHumidity)
                              ? low * day.highHumidity / 100
                              : (low * day.highHumidity + high * day.lowHumidity) / 200;
    const double wind = std::isnan(day.wind) ? 2 : day.wind * 4.87 / std::log(67.8 * site.windHeight - 5.42);
    const double sun = std::isnan(day.radiation) ? 0.16 * cloudless * outside : day.radiation;
    const double clearShare =
        std::clamp(sun / std::max((0.75 + 2e-5 * site.elevation) * outside, 1e-9), 0.3, 1.0);
    const double net = 0.77 * sun - 4.901e-9 *
                                        (std::pow(day.high + 273.16, 4) + std::pow(day.low + 273.16, 4)) / 2 *
                                        (0.34 - 0.14 * std::sqrt(actual)) * (1.35 * clearShare - 0.35);
    const double slope = 4098 * vapourPressureAt(mean) / std::pow(mean + 237.3, 2);
    const double gamma = 0.000665 * 101.3 * std::pow((293 - 0.0065 * site.elevation) / 293, 5.26);
    return std::max((0.408 * slope * net + gamma * 900 / (mean + 273) * wind * ((high + low) / 2 - actual)) /
                        (slope + gamma * (1 + 0.34 * wind)),
                    0.0);
}

} // namespace tilth
