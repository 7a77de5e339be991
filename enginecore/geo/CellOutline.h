#pragma once

#include "base/Grid.h"
#include "base/Region.h"

#include <functional>

namespace tilth {

/// The area of the cells that are set, as a valid region. `cornerAt` places a cell corner on the map, with
/// rows running south. Where two cells touch only at a corner, one of them is left out.
Region outlineOfCells(Grid<std::uint8_t> cells, const std::function<Point(int column, int row)>& cornerAt);

} // namespace tilth
