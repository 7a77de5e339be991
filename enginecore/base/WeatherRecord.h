#pragma once

#include "base/Date.h"

namespace tilth {

/// In °C, mm, MJ/m², percent and m/s. What was not measured is NaN.
struct DayWeather {
    float high = NAN;
    float low = NAN;
    float rain = 0;
    float irrigation = 0;
    float radiation = NAN;
    float dewPoint = NAN;
    float highHumidity = NAN;
    float lowHumidity = NAN;
    float wind = NAN;
};

/// With no day left out.
struct WeatherRecord {
    Date start;
    std::vector<DayWeather> days;
    Date dateOf(size_t day) const { return start + std::chrono::days(day); }
};

/// A reading of a real probe. Either value may be NaN.
struct Measurement {
    std::string sensor;
    Date date;
    double moisture;
    double temperature;
};

} // namespace tilth
