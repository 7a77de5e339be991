#pragma once

#include "base/Date.h"
#include "io/Files.h"
#include "project/Project.h"
#include "sensors/Judging.h"
#include "terrain/Ground.h"

namespace tilth {

/// The project's own, or else generated weather at the scene's latitude and height.
Weather weatherOf(const Project& project, const Ground& ground);
Soil soilOf(const Project& project);
Probes probesOf(const Project& project);

/// Keeps a file's weather in the project.
Result<Project> importWeather(const Project& project, const Path& file, DateOrder order, const Job& job,
                              Warnings& warnings);

/// The simulation against the readings in the files, for each quantity that they hold.
Result<std::map<std::string, Fit>> fitToFiles(const Project& project, const Season& season,
                                              const std::vector<Path>& files, DateOrder order,
                                              Warnings& warnings);

struct JudgedLayout {
    std::string name;
    RebuildErrors errors;
};

/// The project's sensors, and then as many in each of the planner's layouts.
Result<std::vector<JudgedLayout>> compareLayouts(const Project& project, const Season& season,
                                                 const Job& job);

/// Of the project's ground, soil and weather.
Result<Season> seasonOf(const Project& project, const Job& job);

} // namespace tilth
