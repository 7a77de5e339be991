#include "render/Camera.h"

#include <glm/gtc/matrix_transform.hpp>

#include <cmath>

namespace tilth {

double Camera::heightAtDepth(double depth) const {
    return orthographic() ? orthoHeight : 2 * depth * std::tan(glm::radians(fieldOfView) / 2);
}

Ray Camera::rayThrough(glm::dvec2 screen, double aspect) const {
    const glm::dvec3 offset = (right() * screen.x * aspect + up() * screen.y) * heightAtDepth(1) / 2.0;
    return orthographic() ? Ray{eye + offset, forward()} : Ray{eye, glm::normalize(forward() + offset)};
}

std::optional<glm::dvec2> Camera::project(glm::dvec3 point, double aspect) const {
    const double depth = depthOf(point);
    if (depth <= 0)
        return std::nullopt;
    return glm::dvec2(glm::dot(point - eye, right()) / aspect, glm::dot(point - eye, up())) * 2.0 /
           heightAtDepth(depth);
}

glm::dmat4 Camera::viewProjection(double aspect, double nearDepth, double farDepth) const {
    const double half = orthoHeight / 2;
    const glm::dmat4 projection =
        orthographic() ? glm::ortho(-half * aspect, half * aspect, -half, half, nearDepth, farDepth)
                       : glm::perspective(glm::radians(fieldOfView), aspect, nearDepth, farDepth);
    return projection * glm::translate(glm::mat4_cast(glm::conjugate(rotation)), -eye);
}

} // namespace tilth
