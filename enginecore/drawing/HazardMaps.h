#pragma once

#include "drawing/Maps.h"

namespace tilth {

/// Those of the rockfall, and then those of the flood.
std::vector<MapKind> hazardMaps();

} // namespace tilth
