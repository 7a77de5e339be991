#pragma once

#include "terrain/Layer.h"

namespace tilth {

struct PerlinLayer {
    int seed = 1;
    int octaves = 6;
    double persistence = 0.45;
    double lacunarity = 2;
    double scale = 400;
    double offsetEast = 0;
    double offsetNorth = 0;
    double height = 50;
    double falloff = 0;
    double warp = 0;
    Blending blending;

    static constexpr LayerKind::Traits traits{};

    static const Kind& kind();
    Painter painter(const LayerInput& input) const;
};

} // namespace tilth
