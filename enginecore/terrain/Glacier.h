#pragma once

#include "terrain/Layer.h"

namespace tilth {

struct GlacierLayer {
    double snowLine = 0.5;
    double width = 0.1;
    double depth = 0.1;
    double ice = 0.5;
    Blending blending{Blending::Mode::Replace};

    static constexpr LayerKind::Traits traits{.filters = true, .looksAround = true, .cost = 20};
    static const Kind& kind();
    Result<Painter> painter(const LayerInput& input) const;
    /// Turns the heights beneath into the thickness of the ice.
    Result<Painter> depthPainter(const LayerInput& input) const;
};

} // namespace tilth
