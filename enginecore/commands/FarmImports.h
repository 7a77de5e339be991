#pragma once

#include "commands/Command.h"
#include "io/table/Columns.h"

namespace tilth {

/// Brings what --pivot, --layer, --sensors, --weather and --readings give into the outcome's project.
Result<> importOntoFarm(const Invocation& call, const TableOptions& tables, Outcome& outcome);

/// From a longitude and a latitude; in a scene that lies nowhere on the earth, from metres east and north.
Result<Point> placeInScene(const Project& project, Point given);

} // namespace tilth
