#pragma once

#include "terrain/Layer.h"

namespace tilth {

struct SnowLayer {
    double depth = 2;
    double snowLine = 0.5;
    double slides = 38;
    double drift = 0.5;
    double direction = 60;
    Blending blending{Blending::Mode::Replace};

    static constexpr LayerKind::Traits traits{.filters = true, .looksAround = true, .cost = 20};
    static const Kind& kind();
    Result<Painter> painter(const LayerInput& input) const;
    /// Turns the heights beneath into the depth of the snow.
    Result<Painter> depthPainter(const LayerInput& input) const;
};

} // namespace tilth
