#pragma once

#include "base/Mesh.h"
#include "terrain/ColourBands.h"
#include "terrain/Ground.h"
#include "terrain/Water.h"

namespace tilth {

/// A picture laid on the ground from above, north row first.
struct DrapedImage {
    Image image;
    Extent extent;

    size_t bytes() const { return image.values().size_bytes(); }
};

struct LineEnd {
    glm::vec3 position;
    Colour colour;
    float pixels; ///< Width.
};

struct Instance {
    glm::mat4 transform{1};
    Colour tint{255, 255, 255};
};

struct MeshBatch {
    std::shared_ptr<const Mesh> mesh;
    std::vector<Instance> instances;
    /// For markers: grows each instance until one of its metres covers this many pixels.
    float leastPixelsPerMetre = 0;
};

/// All that is drawn, as plain values. What is held by pointer is uploaded again only when the pointer
/// changes.
struct DrawList {
    SharedGround ground;
    ColourRamp ramp;
    std::shared_ptr<const DrapedImage> photo; ///< Takes the place of the ramp's colours, and is lit.
    std::shared_ptr<const DrapedImage> paint; ///< Laid over the lit ground.
    std::optional<Water> water;
    std::vector<MeshBatch> meshes;
    std::vector<LineEnd> lines; ///< In pairs.

    /// Of the ground and the instances' origins.
    Box bounds() const;
    /// Points that outline what a view of everything should show. With `landOnly`, not the bed of the sea.
    std::vector<glm::dvec3> outline(bool landOnly) const;
};

} // namespace tilth
