#pragma once

#include "project/Project.h"
#include "readings/ProbeLog.h"

// The probes' logs in a project, by the names of their sensors.
namespace tilth {

/// Null if there is none.
const Node* logNodeOf(const Project& project, std::string_view sensor);
const Node* sensorNamed(const Project& project, std::string_view name);

/// Each at its sensor's place, if that still stands.
Result<std::vector<ProbeLog>> logsOf(const Project& project);

/// A name may have been given to another sensor since.
void warnOfStrayLogs(const Project& project, Warnings& warnings);

Result<Project> withRuling(const Project& project, std::string_view sensor, const Ruling& ruling);

/// Their logs stay.
Result<Project> withoutSensors(Project project, const std::vector<std::string>& names);

} // namespace tilth
