#pragma once

#include "base/Job.h"
#include "io/OutputSet.h"
#include "project/Project.h"

namespace tilth {

constexpr std::array<std::string_view, 5> sensorExtensions{".csv", ".gpx", ".kml", ".geojson", ".gpkg"};

Result<> exportSensors(const Project& project, const Path& file, OutputSet& output, const Job& job,
                       Warnings& warnings);

} // namespace tilth
