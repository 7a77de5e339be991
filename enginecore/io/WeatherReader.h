#pragma once

#include "base/Date.h"
#include "base/WeatherRecord.h"
#include "io/Files.h"

namespace tilth {

/// Daily weather as stations and spreadsheets write it. Gaps are filled, and named by date in the warnings.
Result<WeatherRecord> readWeather(const Path& file, DateOrder order, Warnings& warnings);

/// A table of a sensor's name, a date, and its moisture or temperature. Of several depths, the first column
/// counts.
Result<std::vector<Measurement>> readMeasurements(const Path& file, DateOrder order, Warnings& warnings);

} // namespace tilth
