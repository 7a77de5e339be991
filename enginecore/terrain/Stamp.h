#pragma once

#include "terrain/Layer.h"

namespace tilth {

struct StampLayer {
    enum class Form { Mountain, Crater, Mesa, Picture } form = Form::Mountain;
    double east = 0;
    double north = 0;
    double radius = 250;
    double height = 100;
    double rotation = 0;
    double roughness = 0.5;
    int seed = 1;
    SharedBlob data; ///< Float32 from 0 to 1, north row first.
    int columns = 2;
    int rows = 2;
    Blending blending;

    static constexpr LayerKind::Traits traits{.cost = 6};
    static const Kind& kind();
    Result<> check() const { return checkFloatGrid(data, columns, rows).at("data"); }
    Painter painter(const LayerInput& input) const;
};

} // namespace tilth
