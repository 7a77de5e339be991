#pragma once

#include "evaluation/SceneInstances.h"
#include "io/GlbWriter.h"
#include "nature/GroundTexture.h"
#include "terrain/water/WaterSurface.h"

namespace tilth {

// The ground and what lies on it, as meshes and pictures for other programs.

/// The ground's colour as it looks from afar, unlit.
struct GroundPicture {
    GridShape shape; ///< It has a pixel for each sample of this.
    Image image;

    static Result<GroundPicture> of(const Query& query, const Ground& ground, Warnings& warnings);
};

/// `png` is its GroundPicture.
GltfScene::Shape groundShape(Mesh mesh, std::string png);

/// A ground material's picture, opaque and with this mean colour in linear light.
Image recoloured(const GroundTexture& texture, glm::vec3 mean);

/// Each adds an item for each road, and gives their triangles.
size_t addBridges(GltfScene& scene, const SceneInstances& instances);
Result<size_t> addRoads(GltfScene& scene, const Query& query, double lift);

/// The sea, and the lakes and rivers. Their texture coordinates suit a picture with a pixel for each of the
/// water's samples.
void addWater(GltfScene& scene, const WaterSurface& water, Colour colour);

} // namespace tilth
