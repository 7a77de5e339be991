#pragma once

#include "spatial/Ray.h"
#include "spatial/Rotation.h"

#include <glm/gtc/quaternion.hpp>

namespace tilth {

/// A point of view. With no rotation it looks north, along -Z. Screen places run from -1 to 1, with y up.
struct Camera {
    glm::dvec3 eye{};
    glm::dquat rotation{1, 0, 0, 0};
    double fieldOfView = 40; ///< Vertical, in degrees.
    double orthoHeight = 0;  ///< Metres from the bottom of the picture to the top; 0 for perspective.

    bool orthographic() const { return orthoHeight > 0; }
    bool isMap() const { return orthographic() && forward().y < -0.9999; }
    glm::dvec3 forward() const { return rotation * glm::dvec3(0, 0, -1); }
    glm::dvec3 right() const { return rotation * glm::dvec3(1, 0, 0); }
    glm::dvec3 up() const { return rotation * glm::dvec3(0, 1, 0); }

    /// Metres from the bottom of the picture to the top, at this distance ahead.
    double heightAtDepth(double depth) const;
    double depthOf(glm::dvec3 point) const { return glm::dot(point - eye, forward()); }

    /// Its direction has unit length.
    Ray rayThrough(glm::dvec2 screen, double aspect) const;
    /// Nothing for a point behind the camera.
    std::optional<glm::dvec2> project(glm::dvec3 point, double aspect) const;
    glm::dmat4 viewProjection(double aspect, double nearDepth, double farDepth) const;
};

} // namespace tilth
