#pragma once

#include "base/Id.h"
#include "scene/Pose.h"

#include <map>

namespace tilth {

struct DrapedImage;

/// One instant of a running scene. It belongs to the view, and never changes the project.
struct Moment {
    double seconds = 0;
    std::map<Id, glm::dmat4> placed; ///< World transforms for driven nodes.
    std::map<Id, ClipMix> clips;     ///< In place of what these entities would play.
    Id unseen = Id::None;            ///< The entity whose eyes the camera is in.
    std::map<Id, std::vector<glm::vec3>> trails;
    std::map<Id, Pose> poses;                     ///< Of ragdolls and vehicles.
    std::map<Id, std::vector<glm::dvec3>> points; ///< Where the particles of soft bodies and liquids are.
    std::shared_ptr<const DrapedImage> flood;     ///< Painted on the ground.
};

} // namespace tilth
