#pragma once

#include "render/Frame.h"
#include "render/Gl.h"
#include "render/Objects.h"

namespace tilth {

/// Draws objects with one instanced call per surface and level of detail. Models and textures stay on the
/// card for as long as they live.
class MeshPass {
public:
    /// Shapes alone, with the program that is in use.
    void drawShapes(std::span<const Object* const> objects, const View& view);
    /// Into a shadow map or an impostor, without what is cut out or mostly clear.
    Result<> drawUnlit(const Frame& frame, std::span<const Object* const> objects, const glm::mat4& toMap,
                       bool withColour);
    Result<> drawOpaque(const Frame& frame, std::span<const Object* const> objects);
    /// Object by object, farthest first.
    Result<> drawTranslucent(const Frame& frame, std::span<const Object* const> objects);

private:
    struct Uploaded {
        gl::VertexArray array;
        gl::Buffer vertices;
        gl::Buffer indices;
        gl::Buffer instances;
    };
    struct Instance {
        glm::mat4 transform;
        Colour tint;
    };
    struct Batch {
        const Object* sample;
        int level;
        std::vector<Instance> instances;
    };

    static std::vector<Batch> batched(std::span<const Object* const> objects, const View& view);
    void bind(const Batch& batch);
    void bind(const SharedTexture& texture);
    Result<> drawSurfaces(const Frame& frame, const Batch& batch, bool translucent);

    std::map<std::weak_ptr<const Model>, Uploaded, std::owner_less<>> models_;
    std::map<std::weak_ptr<const Texture>, gl::Texture, std::owner_less<>> textures_;
};

} // namespace tilth
