#pragma once

#include "evaluation/Evaluator.h"
#include "sensors/Planner.h"
#include "sensors/ReadingErrors.h"

namespace tilth {

/// Adds a sensor with the next free number as its name.
Result<Project> addSensor(const Project& project, Point place);

/// Sees the project as it would be if planning stopped there. It can decline a step, to spare the cost.
struct ProjectWatcher {
    std::function<bool()> wanted;
    std::function<void(const Project&)> show;
};

/// Runs the project's SensorPlan, and replaces the sensors that are not locked. The new ones are numbered
/// along a path that snakes from the north-west, so that walking them in order is short.
Result<Project> planProject(const Query& query, const ProjectWatcher& watch = {},
                            Warnings* warnings = nullptr);

/// For the radius and constraints of the project's SensorPlan, whatever its goal.
Result<std::vector<CurvePoint>> curveOf(const Query& query);

struct JudgedLayout {
    std::string name;
    RebuildErrors errors;
};

/// The project's sensors, and then as many in each of the planner's layouts.
Result<std::vector<JudgedLayout>> compareLayouts(const Query& query, const Season& season);

} // namespace tilth
