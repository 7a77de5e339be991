#pragma once

#include "base/Settings.h"

namespace tilth {

/// It holds masks, and the tiles of its paint: from -1 where it was rubbed out to 1 where it lies over all.
struct GroundMaterial {
    std::string source = "grass";
    double tileSize = 2;
    double rotation = 0;
    bool shuffles = true;
    Colour colour{255, 255, 255};
    double recolour = 0;
    bool isPaintedOnly = false;
    bool hidden = false;

    static constexpr size_t most = 32; ///< In one scene.
    static const Kind& kind();
};

} // namespace tilth
