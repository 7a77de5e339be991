#pragma once

#include "commands/Usage.h"

namespace tilth {

/// Runs a command on a project that is open. The outcome has a project if the command made or changed one.
Result<Outcome> runOnProject(const Query& query, const Call& call, Warnings& warnings);

/// Opens the scene that the call names, runs the command, and saves what that changed.
Result<Outcome> runOnFile(const Call& call, const Job& job, Warnings& warnings);

} // namespace tilth
