#pragma once

#include "io/Files.h"

namespace tilth {

/// Compared stands for readings that are only to be held against the simulation.
enum class FileKind { Elevation, Photo, Boundary, Sensors, Weather, Readings, Compared, Layer, Sidecar };

/// What a file that was dropped most likely is. A table of places may be any of three kinds, so its user
/// should be asked.
FileKind kindOfFile(const Path& file);
/// Whether its columns are worth showing: a table, or an archive of nothing else.
bool holdsTable(const Path& file);

} // namespace tilth
