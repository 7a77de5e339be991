#pragma once

#include "evaluation/Evaluator.h"
#include "sensors/ReadingErrors.h"

namespace tilth {

/// Keeps a file's weather in the project.
Result<Project> importWeather(const Query& query, const Path& file, DateOrder order, Warnings& warnings);

/// The simulation against the readings in the files, for each quantity that they hold.
Result<std::map<std::string, Fit>> fitToFiles(const Project& project, const Season& season,
                                              const std::vector<Path>& files, DateOrder order,
                                              Warnings& warnings);

} // namespace tilth
