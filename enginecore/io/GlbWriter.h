#pragma once

#include "base/Asset.h"
#include "base/Job.h"

namespace tilth {

/// What goes into a glTF file, as plain values.
struct GltfScene {
    struct Shape {
        std::string name;
        std::shared_ptr<const Mesh> mesh; ///< Shapes that share one share its bytes.
        std::vector<Surface> surfaces;
    };
    /// A model with its own nodes, skins, morph targets and clips.
    struct Rig {
        std::string name;
        std::shared_ptr<const Asset> asset;      ///< Rigs that share one share its bytes.
        std::vector<Material> materials;         ///< By part.
        std::vector<Stance> joints;              ///< As they stand before a clip plays.
        std::vector<std::vector<float>> weights; ///< By part.
        std::vector<Asset::Clip> clips;          ///< With tracks, and no key frames.
    };
    struct Lens {
        double fieldOfView; ///< Vertical, in degrees.
        double orthoHeight; ///< 0 for perspective.
    };
    struct Glow {
        glm::vec3 colour;
        double intensity; ///< Candela, or lux if it has no range, unless the reader wants other units.
        double range;
        double cone = 0; ///< Radians from a spot's axis to its rim.
        double softness = 0;
    };
    struct Item {
        std::string name;
        int parent = -1;
        glm::dvec3 translation{0};
        glm::dquat rotation{1, 0, 0, 0};
        glm::dvec3 scale{1};
        int shape = -1;
        int rig = -1; ///< Its nodes become the item's children.
        std::optional<Lens> lens;
        std::optional<Glow> glow;
        std::vector<Stance>
            copies; ///< If there are any, its shape is drawn at each, by EXT_mesh_gpu_instancing.
        Keys<glm::quat> spin;
        // Its share of the one animation that is named "scene".
        Asset::Track motion;
        Asset::Clip acting; ///< Of its rig.
    };

    std::vector<Shape> shapes;
    std::vector<Rig> rigs;
    std::vector<Item> items;

    /// As an item of that name, at the top.
    void add(Shape shape) {
        items.push_back({.name = shape.name, .shape = int(shapes.size())});
        shapes.push_back(std::move(shape));
    }
};

/// Binary glTF 2.0. Texture coordinates start at the image's top left.
Result<std::string> encodeGlb(const GltfScene& scene, const Job& job);

} // namespace tilth
