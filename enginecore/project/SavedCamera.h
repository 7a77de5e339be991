#pragma once

#include "base/Settings.h"
#include "render/Camera.h"

namespace tilth {

struct SavedCamera {
    glm::dvec3 position{};
    glm::dvec3 rotation{};
    double fieldOfView = 40;

    static const Kind& kind();
    Camera camera() const { return {position, rotationFromDegrees(rotation), fieldOfView}; }
};

} // namespace tilth
