#pragma once

#include "base/Job.h"
#include "geo/Georeference.h"
#include "io/RasterReader.h"
#include "io/Waypoints.h"
#include "project/Project.h"
#include "sensors/WeightMap.h"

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

struct Moved {
    std::string name;
    double metres = NAN; ///< NaN for one that is new.
};

/// Puts the scene's sensors where a survey found them, by name, and locks them. Others are added.
Result<Project> importSurvey(Project project, const Path& file, const std::optional<std::string>& crs,
                             const TableOptions& tables, std::vector<Moved>& moves, Warnings& warnings);

/// The file's points take the place of the scene's gateway sites. An attribute `mast_m` is a site's highest
/// mast.
Result<Project> importGatewaySites(Project project, const Path& file, const std::optional<std::string>& crs,
                                   const TableOptions& tables, Warnings& warnings);

/// A raster's values on a grid over the terrain.
Result<WeightMap> readOntoTerrain(const Project& project, const RasterSource& source, const Path& file,
                                  const Job& job, Warnings& warnings);

/// From a file's coordinates to the scene's.
Result<PointMap> mapFor(const WaypointSet& set, const Georeference& scene,
                        const std::optional<std::string>& crs);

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
