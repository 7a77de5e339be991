#pragma once

#include "base/Job.h"
#include "base/Material.h"
#include "base/Mesh.h"

#include <glm/gtc/quaternion.hpp>

namespace tilth {

/// What goes into a glTF file, as plain values.
struct GltfScene {
    struct Shape {
        std::string name;
        std::shared_ptr<const Mesh> mesh; ///< Shapes that share one share its bytes.
        std::vector<Surface> surfaces;
        bool isGround = false; ///< It has one side, and its texture does not repeat.
    };
    struct Lens {
        double fieldOfView; ///< Vertical, in degrees.
        double orthoHeight; ///< 0 for perspective.
    };
    struct Glow {
        glm::vec3 colour;
        double intensity; ///< Candela, or lux if it has no range.
        double range;
    };
    struct Item {
        std::string name;
        int parent = -1;
        glm::dvec3 translation{0};
        glm::dquat rotation{1, 0, 0, 0};
        glm::dvec3 scale{1};
        int shape = -1;
        std::optional<Lens> lens;
        std::optional<Glow> glow;
    };

    std::vector<Shape> shapes;
    std::vector<Item> items;
};

/// Binary glTF 2.0. Texture coordinates start at the image's top left.
Result<std::string> encodeGlb(const GltfScene& scene, const Job& job);

} // namespace tilth
