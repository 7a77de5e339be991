#pragma once

#include "drawing/Maps.h"
#include "exporters/Engines.h"

namespace tilth {

/// Those that it can be written as.
std::vector<std::string_view> extensionsOf(const MapKind& map);

/// All that a raster export settles before it looks at a height.
struct RasterLayout {
    const MapKind* map = nullptr;
    const Engine* engine = nullptr;
    GridShape shape;
    glm::ivec2 tiles{1};

    static Result<RasterLayout> of(const GridShape& terrain, const ExportRequest& request);

    bool isOfHeights() const { return map->raster == MapKind::Raster::Elevations; }

    /// Neighbours share their edge samples.
    Window tileWindow(glm::ivec2 tile) const;
    RasterSummary summary(Range range) const;
};

} // namespace tilth
