#pragma once

namespace tilth {

/// Call it before any file is read, in a process where other code may use the same GDAL. Tilth then leaves
/// all its drivers and remote file systems in place, where it would otherwise take most of them away.
void shareGdal();

} // namespace tilth
