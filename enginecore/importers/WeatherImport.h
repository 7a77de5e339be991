#pragma once

#include "evaluation/Evaluator.h"
#include "io/table/WeatherReader.h"
#include "sensors/ReadingErrors.h"
#include "sensors/Weather.h"

namespace tilth {

SkyByDate skyAt(double latitude);

/// Keeps a file's weather in the project, with the height of its wind if it tells that and `keepsWindHeight`
/// is not set.
Result<Project> importWeather(const Query& query, const Path& file, const TableOptions& tables,
                              bool keepsWindHeight, Warnings& warnings);

/// A file's weather at the project's station.
Result<Weather> readStationWeather(const Query& query, const Path& file, const TableOptions& tables,
                                   bool keepsWindHeight, Warnings& warnings);

/// Like importWeather(), but the project's other recorded days stay if the file's join them.
Result<Project> extendWeather(const Query& query, const Path& file, const TableOptions& tables,
                              Warnings& warnings);

/// The simulation against the readings in the files, for each quantity that they hold.
Result<std::map<std::string, Fit>> fitToFiles(const Project& project, const Season& season,
                                              const std::vector<Path>& files, const TableOptions& tables,
                                              Warnings& warnings);

} // namespace tilth
