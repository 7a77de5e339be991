#pragma once

#include "scene/Pose.h"

namespace tilth {

/// For each joint, the vertices that follow it most, in the model's frame.
std::vector<std::vector<glm::dvec3>> verticesByJoint(const Asset& asset, const Pose& pose);

/// Bones that reach for a target together.
struct BoneChain {
    std::vector<int> joints; ///< From its root on.
    glm::dvec3 tip;          ///< In the last one's frame: at its child, or else as far as its skin reaches.

    /// It is shorter if the bone has too few ancestors.
    static BoneChain endingWith(const Asset& asset, int joint, int bones);
    /// The thighs and shins, by the names that rigs usually give them.
    static std::vector<BoneChain> legsOf(const Asset& asset);

    glm::dvec3 tipIn(const Asset& asset, const Pose& pose) const;
    /// Turns no bone by more than `limit` radians. The target and the way to bend are in the model's frame.
    void reach(const Asset& asset, Pose& pose, glm::dvec3 target, glm::dvec3 bend, double limit) const;
};

} // namespace tilth
