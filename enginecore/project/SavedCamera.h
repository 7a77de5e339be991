#pragma once

#include "base/Settings.h"
#include "render/Camera.h"
#include "scene/Placement.h"

#include <glm/gtc/matrix_transform.hpp>

namespace tilth {

struct SavedCamera {
    Placement place;
    double fieldOfView = 40;
    double orthoHeight = 0;

    static const Kind& kind();
    static SavedCamera showing(const Camera& camera) {
        return {
            Placement{}.fittedTo(glm::translate(glm::dmat4(1), camera.eye) * glm::mat4_cast(camera.rotation)),
            camera.fieldOfView, camera.orthoHeight};
    }
    Camera camera(const glm::dmat4& toWorld) const {
        return {toWorld[3], rotationOf(toWorld), fieldOfView, orthoHeight};
    }
};

} // namespace tilth
