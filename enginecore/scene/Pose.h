#pragma once

#include "base/Asset.h"

#include <span>

namespace tilth {

/// An asset at one instant. Every kind of animation ends in one, so any two clips can be cross-faded.
struct Pose {
    std::vector<Stance> joints;
    std::vector<std::vector<float>> weights; ///< By part, and then by morph target.

    static Pose atRest(const Asset& asset);
    /// A clip that does not loop stays at its end. One of key frames that loops blends its last into its
    /// first.
    static Pose during(const Asset& asset, const Asset::Clip& clip, double seconds, bool loops);
    bool fits(const Asset& asset) const {
        return joints.size() == asset.joints.size() && weights.size() == asset.parts.size();
    }
    /// `share` of the way to `other`, with rotations by slerp.
    Pose blended(const Pose& other, float share) const;
};

/// From each joint's frame to the model's.
std::vector<glm::mat4> jointFrames(const Asset& asset, const Pose& pose);

/// All the parts as one mesh, in order, after morphing, skinning and their joints' transforms.
Mesh posedMesh(const Asset& asset, const Pose& pose);

/// What an entity shows: one clip, on its way to another. A clip of -1 is the rest pose.
struct ClipMix {
    int from = -1;
    double fromSeconds = 0;
    int to = -1;
    double toSeconds = 0;
    double share = 0;
    bool loops = true;

    Pose pose(const Asset& asset, std::span<const Asset::Clip> clips) const;
    auto operator<=>(const ClipMix&) const = default;
};

} // namespace tilth
