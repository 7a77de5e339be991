#include "spatial/Rotation.h"

#define GLM_ENABLE_EXPERIMENTAL
#define GLM_ENABLE_EXPERIMENTAL
#include <glm/gtx/euler_angles.hpp>

namespace tilth {

glm::dquat rotationFromDegrees(glm::dvec3 degrees) {
    const glm::dvec3 angles = glm::radians(degrees);
    return glm::angleAxis(angles.y, glm::dvec3(0, 1, 0)) * glm::angleAxis(angles.x, glm::dvec3(1, 0, 0)) *
           glm::angleAxis(angles.z, glm::dvec3(0, 0, 1));
}

glm::dvec3 degreesFromRotation(glm::dquat rotation) {
    glm::dvec3 angles{};
    glm::extractEulerAngleYXZ(glm::mat4_cast(glm::normalize(rotation)), angles.y, angles.x, angles.z);
    return glm::degrees(angles);
}

} // namespace tilth
