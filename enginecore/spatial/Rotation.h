#pragma once

#include <glm/glm.hpp>
#include <glm/gtc/quaternion.hpp>

namespace tilth {

/// From degrees about X (pitch), Y (yaw) and Z (roll), applied as roll, then pitch, then yaw.
glm::dquat rotationFromDegrees(glm::dvec3 degrees);
/// Its inverse, with a pitch of at most 90 either way.
glm::dvec3 degreesFromRotation(glm::dquat rotation);

} // namespace tilth
