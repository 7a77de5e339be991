#pragma once

#include "base/Settings.h"

namespace tilth {

struct Sun {
    int month = 9;
    int day = 1;
    double hour = 15.5;
    double latitude = 45;
    double haze = 0.2;
    bool lightsMap = false;

    static const Kind& kind();
    Result<> check() const;

    /// Towards the sun, in the world's frame, with unit length.
    glm::dvec3 direction() const;
};

} // namespace tilth
