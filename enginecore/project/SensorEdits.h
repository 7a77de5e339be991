#pragma once

#include "project/Project.h"
#include "sensors/Planner.h"

namespace tilth {

/// The area that sensors must cover.
Result<Region> fieldOf(const Project& project);

Sites sensorPositions(const Project& project);

/// Runs the planner with the project's SensorPlan, and replaces its sensors with the result. `watch` sees the
/// project as it would be if planning stopped there; it can decline a step, by `wanted`, to spare its cost.
struct ProjectWatcher {
    std::function<bool()> wanted;
    std::function<void(const Project&)> show;
};
Result<Project> planProject(const Project& project, const Job& job, const ProjectWatcher& watch = {});

} // namespace tilth
