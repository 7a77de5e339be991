#pragma once

#include "drawing/Maps.h"

namespace tilth {

/// Those of the rockfall, and then those of the flood.
std::vector<MapKind> hazardMaps();

/// How far a flood has risen, in the colours of the map of its greatest depth.
DrapedImage paintRisen(const GridShape& shape, const Grid<float>& risen);

} // namespace tilth
