#pragma once

#include "base/Settings.h"
#include "scene/Placement.h"
#include "scene/Pose.h"

namespace tilth {

/// A box on four sprung wheels, facing its own -Z.
struct Vehicle {
    Placement place{{0, 1, 0}};
    glm::dvec3 size{1.8, 0.7, 4};
    double mass = 1200;
    double throttle = 0;
    double steering = 0;
    double traction = 7000;
    double topSpeed = 25;
    double wheelRadius = 0.4;
    double travel = 0.35;
    double grip = 0.9;
    bool showsBody = true;
    Colour colour = Colour::fromHex(0x2f7d4f);

    static const Kind& kind();

    /// Where the spring of its rear right wheel starts.
    glm::dvec3 mount() const { return size * glm::dvec3(0.5, -0.2, 0.33); }
    Asset asset() const;
    /// From how far each wheel has dropped, rolled and steered. With none, as it stands under its weight.
    Pose pose(std::span<const glm::dvec3> wheels) const;
};

} // namespace tilth
