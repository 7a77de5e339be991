#pragma once

#include "base/Region.h"

#include <optional>

namespace tilth {

struct Angle {
    double degrees = 0;
    char hemisphere = 0; ///< N, S, E or W, if it names one. The sign has it already.
};

/// Such as 48.78°, 48°46'51.7"N, N48 46.861, or 9:09:54 W. Minutes and seconds must be under 60.
std::optional<Angle> parseDegrees(std::string_view text);

/// Two of those. The latitude comes first, as maps and phones write it, unless hemispheres or POINT(lon lat)
/// say otherwise.
std::optional<Point> parseLonLat(std::string_view text);

} // namespace tilth
