#pragma once

#include "geo/Rasterise.h"
#include "geo/RegionIndex.h"
#include "sensors/MapLayer.h"

namespace tilth {

/// Layers on a grid over one area, each scaled to a mean of 0 and a deviation of 1 there. A layer of classes
/// has a column for each, which is 1 within that class.
struct FieldSamples {
    PixelFrame frame;
    std::vector<glm::ivec2> cells; ///< Those within the area, where every layer has a value.
    Grid<double> values;           ///< A row for each of those.
    std::vector<bool> isClass;     ///< By column.
    double knownShare = 1;         ///< Of the area.

    /// On about so many cells. It fails if a layer has no values there.
    static Result<FieldSamples> of(const Region& area, const std::vector<Covariate>& layers, int count);

    int size() const { return int(cells.size()); }
    Point placeOf(int sample) const { return frame.centreOf(cells[sample].x, cells[sample].y); }
    double squaredDistance(int sample, std::span<const double> other) const;
};

/// Such as "yield 8.3, soil Loam".
std::string describePlace(const std::vector<Covariate>& layers, Point place);

} // namespace tilth
