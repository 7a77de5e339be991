#pragma once

#include "base/Job.h"
#include "io/RasterReader.h"
#include "io/Waypoints.h"
#include "project/Project.h"

// What the sensor planner takes from files.
namespace tilth {

/// In the scene's frame. Eastings and northings are in the scene's coordinate system unless `crs` names
/// another.
Result<std::vector<Waypoint>> readSensors(const Project& project, const Path& file,
                                          const std::optional<std::string>& crs, const TableOptions& tables,
                                          Warnings& warnings);

/// Adds the file's sensors, locked. They replace any of the same name or in the same place.
Result<Project> importSensors(Project project, const Path& file, const std::optional<std::string>& crs,
                              const TableOptions& tables, Warnings& warnings);

constexpr double usualExclusionWidth = 4;

/// Adds each of the file's features that touches the terrain as an exclusion zone, unless it is one already.
/// Lines and points are widened. With no width given, a closed line is taken for an outline.
Result<Project> importExclusions(Project project, const Path& file, std::optional<double> width,
                                 Warnings& warnings);

/// Makes a raster of any format and coordinate system the project's weight map.
Result<Project> importWeightMap(const Project& project, const Path& file, const Job& job, Warnings& warnings);

/// The same for its canopy.
Result<Project> importCanopy(const Project& project, const Path& file, const Job& job, Warnings& warnings);
/// `file` is for messages.
Result<Project> withCanopy(const Project& project, const RasterSource& source, const Path& file,
                           const Job& job, Warnings& warnings);

} // namespace tilth
