#include "terrain/Sun.h"

#include <chrono>

namespace tilth {
namespace {

std::chrono::year_month_day inLeapYear(int month, int day) {
    return std::chrono::year(2024) / month / day;
}

} // namespace

const Kind& Sun::kind() {
    static const Kind table = makeKind<Sun>(
        "sun", "Sun and sky", "Lights the scene as on a date and at an hour.",
        {parameter("month", &Sun::month, {.label = "Month", .help = "1 is January.", .limits = {1, 12}}),
         parameter("day", &Sun::day, {.label = "Day", .help = "Of the month.", .limits = {1, 31}}),
         parameter("hour", &Sun::hour,
                   {.label = "Hour",
                    .help = "Solar time, in which the sun is highest at 12.",
                    .unit = "h",
                    .limits = {0, 24},
                    .slider = {4, 20}}),
         parameter("latitude", &Sun::latitude,
                   {.label = "Latitude",
                    .help = "North of the equator. A scene with a coordinate system uses its own instead.",
                    .unit = "°",
                    .limits = {-90, 90},
                    .needs = {keyIs("georeference.crs", "")}}),
         parameter("haze", &Sun::haze,
                   {.label = "Haze", .help = "How much the distance fades into the sky.", .limits = {0, 1}}),
         parameter(
             "lights-map", &Sun::lightsMap,
             {.label = "Light the map",
              .help = "Otherwise the map is lit from the north-west and has no shadows, as maps are."})});
    return table;
}

Result<> Sun::check() const {
    return inLeapYear(month, day).ok() ? Result<>() : fail("day: month {} has no day {}", month, day);
}

glm::dvec3 Sun::direction() const {
    const auto dayOfYear = double(
        (std::chrono::sys_days(inLeapYear(month, day)) - std::chrono::sys_days(inLeapYear(1, 1))).count() +
        (month > 2 ? 0 : 1));
    const double declination =
        0.409 * std::sin(glm::radians(360.0) * dayOfYear / 365 - 1.39); // FAO-56, equation 24.
    const double hourAngle = glm::radians(15 * (hour - 12));
    const double north = glm::radians(latitude);
    const double alongMeridian = std::cos(declination) * std::cos(hourAngle);
    return {-std::cos(declination) * std::sin(hourAngle),
            std::sin(north) * std::sin(declination) + std::cos(north) * alongMeridian,
            std::sin(north) * alongMeridian - std::cos(north) * std::sin(declination)};
}

} // namespace tilth
