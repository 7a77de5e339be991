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
    /// The same, of the surfaces that nothing can be seen through.
    void drawSolid(std::span<const Object* const> objects, const View& view);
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
        bool isMirrored;
        std::vector<Instance> instances;
    };

    static std::vector<Batch> batched(std::span<const Object* const> objects, const View& view);
    void bind(const Batch& batch);
    /// For the program's uniforms NAMEMap and NAMEMapping, if it has a picture.
    void bind(const gl::Program& program, const std::string& name, int unit, const TextureMap& map,
              bool isColour);
    /// With the object's own shader, or the last that compiled from its file.
    Result<const gl::Program*> programFor(const Frame& frame, const Object& object, const Material& material);
    Result<> drawSurfaces(const Frame& frame, const Batch& batch, bool translucent);

    std::map<std::weak_ptr<const Model>, Uploaded, std::owner_less<>> models_;
    std::map<std::string, std::shared_ptr<const SurfaceShader>> lastGood_;
    /// Those that hold numbers, and those that hold colours.
    std::array<std::map<std::weak_ptr<const Texture>, gl::Texture, std::owner_less<>>, 2> textures_;
};

} // namespace tilth
