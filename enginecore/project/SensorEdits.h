#pragma once

#include "project/Project.h"
#include "sensors/Planner.h"

namespace tilth {

/// The area that sensors must cover.
Result<Region> fieldOf(const Project& project);

Sites sensorPositions(const Project& project);

/// The plan in the project, or else one that suits the size of its field.
Settings questionFor(const Project& project);

/// Adds a sensor with the next free number as its name.
Result<Project> addSensor(const Project& project, Point place);

/// Sees the project as it would be if planning stopped there. It can decline a step, to spare the cost.
struct ProjectWatcher {
    std::function<bool()> wanted;
    std::function<void(const Project&)> show;
};

/// Runs the project's SensorPlan, and replaces the sensors that are not locked. The new ones are numbered
/// along a path that snakes from the north-west, so that walking them in order is short.
Result<Project> planProject(const Project& project, const Job& job, const ProjectWatcher& watch = {});

/// For the radius and constraints of the project's SensorPlan, whatever its goal.
Result<std::vector<CurvePoint>> curveOf(const Project& project, const Job& job);

} // namespace tilth
