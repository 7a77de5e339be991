#pragma once

#include "documents/Engines.h"

namespace tilth {

enum class MapKind {
    Height,
    Colour,
    Normal,
    Slope,
    Splat,
    Flow,
    Wetness,
    Streams,
    Lakes,
    Filled,
    Wear,
    Deposit,
    Margin,
    Viewshed
};

struct MapInfo {
    MapKind kind;
    std::string_view name;
    std::vector<std::string_view> extensions;
};

const std::vector<MapInfo>& mapKinds();

/// All that a raster export settles before it looks at a height.
struct RasterLayout {
    MapKind map = MapKind::Height;
    const Engine* engine = nullptr;
    GridShape shape;
    glm::ivec2 tiles{1};

    static Result<RasterLayout> of(const GridShape& terrain, const ExportRequest& request);

    /// Neighbours share their edge samples.
    Window tileWindow(glm::ivec2 tile) const;
    RasterSummary summary(Range range) const;
};

} // namespace tilth
