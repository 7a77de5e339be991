#pragma once

#include "render/Interior.h"
#include "render/MeshPass.h"

namespace tilth {

/// What objects and rooms certainly hide in one picture.
class Occlusion {
public:
    glm::dmat4 viewProjection;
    std::optional<RoomSight> rooms;
    /// The farthest depth in each block of pixels, from the bottom left, and then in ever larger blocks.
    std::vector<Grid<float>> depths;
    glm::dvec2 blocks{0}; ///< How many of the smallest span the picture.

    /// The box, with all that it passes on its way by `sweep`. A box that lies in one that is hidden is
    /// hidden too.
    bool hides(const Box& box, glm::vec3 sweep = {}) const;
};

/// Draws the depths of the largest objects in sight, at the picture's own samples, so that not even a crack
/// is lost.
class OcclusionPass {
public:
    /// Leaves a framebuffer of its own bound.
    Result<> addDepths(const Frame& frame, glm::ivec2 pixels, int samples, MeshPass& meshes,
                       Occlusion& occlusion);

private:
    bool bindDepths(glm::ivec2 pixels, int samples);

    gl::Framebuffer framebuffer_;
    gl::Texture depths_;
    glm::ivec3 storage_{};
    gl::Framebuffer blocksFramebuffer_;
    gl::Texture blocks_;
    gl::VertexArray nothing_;
};

} // namespace tilth
