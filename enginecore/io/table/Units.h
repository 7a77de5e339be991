#pragma once

#include <optional>
#include <string>
#include <vector>

namespace tilth {

enum class Dimension {
    None,
    Temperature,
    Depth,
    Radiation,
    Humidity,
    Speed,
    Pressure,
    Duration,
    Moisture,
    Length,
    Conductivity
};

/// Its scale and offset lead to °C, mm, MJ/m², percent, m/s, kPa, hours, a share of 1, metres, or dS/m.
struct Unit {
    std::string name;
    double scale = 1;
    double offset = 0;
    bool isRate = false; ///< It leads to so much a day, however long the row's own time is.

    double of(double value) const { return value * scale + offset; }
};

/// The first is what Tilth assumes.
std::vector<Unit> unitsOf(Dimension dimension);
/// In any usual spelling, such as "MJ/m^2/day" or "in 0.1 degrees Celsius".
std::optional<Unit> parseUnit(std::string_view text, Dimension dimension);

} // namespace tilth
