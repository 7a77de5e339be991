#pragma once

#include "base/WeatherRecord.h"
#include "io/table/Columns.h"

namespace tilth {

/// What the sun gives a place on one day.
struct DaySky {
    double radiation = 0; ///< Above the atmosphere, in MJ/m².
    double hours = 12;    ///< Of daylight.
};
using SkyByDate = std::function<DaySky(Date)>;

struct StationWeather : WeatherRecord {
    std::optional<double> windHeight; ///< Metres, if the file or its source tells.
};

/// Weather as stations and spreadsheets write it, gathered into days. Gaps are filled, and named by date in
/// the warnings.
Result<StationWeather> readWeather(const Path& file, const TableOptions& options, const SkyByDate& sky,
                                   Warnings& warnings);

/// Soil moisture or temperature by date: of the sensors that a column names, or else of the logger that wrote
/// the file. Of several depths, the first column counts.
Result<std::vector<Measurement>> readMeasurements(const Path& file, const TableOptions& options,
                                                  Warnings& warnings);

/// The name of the one sensor in a file with no column for it: as its first line has it, or else the file's
/// own name.
std::string loggerName(const TableColumns& columns, const Path& file);

} // namespace tilth
