#pragma once

#include "io/table/TableDates.h"
#include "io/table/WeatherReader.h"

namespace tilth {

// Whether a weather table's units can be right, for its place and season.

/// Gives units to the temperatures, rain and wind that state none. It fails if they could be in two, or
/// cannot be in any.
Result<> settleWeatherUnits(const TableColumns& columns, const std::vector<TimeStamp>& stamps,
                            const SkyByDate& sky, Warnings& warnings);

/// Refuses a column of radiation that is far from what a clear sky gives.
Result<> checkRadiation(const TableColumns& columns, const WeatherRecord& record, const SkyByDate& sky,
                        Warnings& warnings);

} // namespace tilth
