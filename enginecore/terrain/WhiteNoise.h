#pragma once

#include "terrain/Layer.h"

namespace tilth {

struct WhiteNoiseLayer {
    int seed = 1;
    double grain = 1;
    double height = 0.2;
    Blending blending;

    static constexpr LayerKind::Traits traits{.cost = 2};
    static const Kind& kind();
    Painter painter(const LayerInput& input) const;
};

} // namespace tilth
