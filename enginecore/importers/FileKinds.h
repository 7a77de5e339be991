#pragma once

#include "io/Files.h"

namespace tilth {

enum class FileKind { Elevation, Photo, Boundary, Sensors, Weather, Readings, Layer, Sidecar };

/// What a file that was dropped most likely is. A table of places may be any of three kinds, so its user
/// should be asked.
FileKind kindOfFile(const Path& file);
/// Whether its columns are worth showing: a table, or an archive of nothing else.
bool holdsTable(const Path& file);

} // namespace tilth
