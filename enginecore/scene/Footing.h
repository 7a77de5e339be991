#pragma once

#include "base/Settings.h"

namespace tilth {

/// Keeps the node that holds it on the ground, and may level a pad beneath it.
struct Footing {
    double lift = 0;
    double padWidth = 0;
    double padDepth = 0;
    double bank = 33;

    static const Kind& kind();
};

} // namespace tilth
