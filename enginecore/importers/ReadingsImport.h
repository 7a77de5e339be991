#pragma once

#include "io/table/ProbeTable.h"
#include "project/Project.h"
#include "readings/ProbeLog.h"

namespace tilth {

/// From metres with commas or spaces between.
Result<std::vector<double>> parseDepths(std::string_view text);

/// Adds what is new, and locks the sensors that it is of.
Result<Project> importReadings(Project project, const Path& file, const TableOptions& tables, Merged& tally,
                               const Job& job, Warnings& warnings);

/// The file's readings of the project's probes, by themselves.
Result<std::vector<ProbeLog>> readLogs(const Project& project, const Path& file, const TableOptions& tables,
                                       const Job& job, Warnings& warnings);

} // namespace tilth
