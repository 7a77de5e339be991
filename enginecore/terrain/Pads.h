#pragma once

#include "terrain/Layer.h"

namespace tilth {

/// A level rectangle, at the mean height of the ground that it replaces.
struct Pad {
    double east = 0;
    double north = 0;
    double width = 1;
    double depth = 1;
    double yaw = 0; ///< Degrees, anticlockwise.
    double bank = 33;

    static const Kind& kind();
    /// From its own frame, whose origin is its middle, to the map.
    Point toMap(Point own) const;
    /// 0 within it.
    double distanceTo(Point point) const;
    /// It holds all samples that are within `reach` of it.
    Window windowOn(const GridShape& shape, double reach) const;
};

/// Levels the pads that are the parts of its recipe. They come from the footings of a scene's nodes.
struct Pads {
    Blending blending{Blending::Mode::Replace};

    static constexpr LayerKind::Traits traits{
        .filters = true, .looksAround = true, .cost = 0.2, .followsScene = true};
    static const Kind& kind();
    static Painter painter(const LayerInput& input);
};

} // namespace tilth
