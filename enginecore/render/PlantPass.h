#pragma once

#include "render/Impostors.h"

namespace tilth {

/// Draws the stands: as meshes where a plant is large in the picture, and as impostors elsewhere. Where those
/// are only a few pixels tall, fewer and wider ones cover as much. Each tile is uploaded when it is first
/// seen.
class PlantPass {
public:
    /// A shadow map, in place of the view.
    struct Casting {
        glm::mat4 toMap;
        float texel;     ///< In metres.
        bool withMeshes; ///< Or else the near plants are impostors too.
    };

    /// Before all else in a frame. It may leave another framebuffer bound.
    Result<> prepare(const Frame& frame, MeshPass& meshes);
    Result<> draw(const Frame& frame, MeshPass& meshes);
    Result<> drawShadows(const Frame& frame, MeshPass& meshes, const Casting& casting);

private:
    using SharedTile = std::shared_ptr<const Planting::Tile>;
    struct Uploaded {
        gl::Buffer buffer;
        gl::Texture texture;
    };
    /// A stand as this frame has it.
    struct Staged {
        const Stand* stand;
        const Impostors* impostors;
        std::vector<SharedTile> tiles;
        std::vector<glm::vec4>
            forms; ///< Their sizes, and the metres a pixel from which one of scale 1 is an impostor.
        float range = 0;
        float reach = 0; ///< Of the largest, from its origin.
        float typicalSize = 0;
        float coarsestMesh = 0;
    };

    std::vector<SharedTile> growRoundCamera(const Planting& planting, const Frame& frame, double range);
    std::vector<Object> meshesIn(const Frame& frame, const Frustum& frustum, bool cast) const;
    Result<> drawImpostors(const Frame& frame, const Frustum& frustum, const Casting* casting);
    void bind(const SharedTile& tile);

    template <class T>
    using ByTile = std::map<std::weak_ptr<const Planting::Tile>, T, std::owner_less<>>;
    std::vector<Staged> staged_;
    std::map<std::uint64_t, Impostors> impostors_;
    ByTile<Uploaded> uploaded_;
    ByTile<std::map<std::pair<int, int>, SharedTile>> cells_; // Of tiles that grow only round the camera.
    gl::VertexArray noVertices_;
};

} // namespace tilth
