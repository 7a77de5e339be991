#pragma once

#include "base/Settings.h"
#include "base/WeatherRecord.h"

namespace tilth {

/// What a scene keeps of its weather, and where that was measured.
struct Weather {
    SharedBlob data; ///< A DayWeather for each day, as float32. With none, a year is generated.
    std::string start = "2025-01-01";
    double latitude = 45;
    double elevation = 0;
    double windHeight = 2;
    int seed = 1;
    double meanTemperature = 10;
    double yearlyRain = 650;

    static const Kind& kind();
    Result<> check() const;
    WeatherRecord record() const;
    /// The same station with these days.
    Weather holding(const WeatherRecord& days) const;
};

/// Above the atmosphere, in MJ/m².
double solarRadiation(double latitudeDegrees, int dayOfYear);
double daylightHours(double latitudeDegrees, int dayOfYear);
/// The day's sunshine as one vector, northwards and upwards; its upward part is in proportion to
/// solarRadiation.
glm::dvec2 daySunshine(double latitudeDegrees, int dayOfYear);

/// Whether there is more to go on than temperatures.
bool suitsPenmanMonteith(const DayWeather& day);
/// FAO-56's reference evapotranspiration, in millimetres: by Penman-Monteith, with its estimates for what is
/// missing, or else by Hargreaves.
double referenceEt(const DayWeather& day, int dayOfYear, const Weather& site);

} // namespace tilth
