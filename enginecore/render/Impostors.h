#pragma once

#include "render/MeshPass.h"

namespace tilth {

/// Pictures of a stand's models, which stand in for them from afar: one layer for each, with views from
/// the side, from 30 and 60 degrees up, and from above.
struct Impostors {
    gl::Texture pictures;
    /// By form: the height of its middle, half its height, and its radius about the upright.
    std::vector<glm::vec3> sizes;

    /// Leaves another framebuffer bound.
    static Result<Impostors> of(const Frame& frame, const Stand& stand, MeshPass& meshes);
};

} // namespace tilth
