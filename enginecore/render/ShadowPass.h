#pragma once

#include "render/OcclusionPass.h"
#include "render/PlantPass.h"

namespace tilth {

/// Shadow maps of the objects and plants, from a small one round what is nearest to one that holds the whole
/// scene. They share one texture, in quarters. The terrain's own shadows are in GroundLight.
class ShadowPass {
public:
    struct Cascades {
        static constexpr size_t most = 4;
        glm::dmat4 toSun; ///< To metres across the light, and a depth from -1 to 1.
        std::vector<glm::vec4>
            places; ///< Smallest first: the middle, 1 / half the width, and a texel's width.
    };

    /// Nothing if this view has no such shadows.
    static std::optional<Cascades> fit(const DrawList& list, const View& view);
    /// Leaves its own framebuffer bound, and the maps on their texture unit. `occlusion` may be null.
    Result<> draw(const Frame& frame, const Cascades& cascades, MeshPass& meshes, PlantPass& plants,
                  const Occlusion* occlusion);

private:
    gl::Framebuffer framebuffer_;
    gl::Texture depths_;
    int side_ = 0;
};

} // namespace tilth
