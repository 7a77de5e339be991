#pragma once

#include "render/Frame.h"

namespace tilth {

/// What shaders/materials.glsl reads. Of the weights, only tiles that changed are uploaded again.
class MaterialTextures {
public:
    /// The program must be in use. Pictures are left until a view has the detail to show them.
    void bind(const gl::Program& program, const MaterialCover& cover, bool withPictures);

private:
    void uploadWeights(const MaterialWeights& weights);
    void uploadPictures(const std::vector<SharedGroundTexture>& textures);

    gl::Texture weights_;
    glm::ivec3 weightsSize_{};
    std::vector<std::uint64_t> tileKeys_;
    gl::Texture colours_;
    gl::Texture reliefs_;
    std::vector<SharedGroundTexture> pictures_;
};

} // namespace tilth
