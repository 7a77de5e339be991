#pragma once

#include "base/Grid.h"

#include <array>
#include <memory>

namespace tilth {

/// The picture on a surface, top row first.
struct Texture {
    Image image;
    std::string encoded;   ///< The PNG or JPEG that it came from; empty for other formats.
    bool hasHoles = false; ///< Some pixels are less than half opaque.
};
using SharedTexture = std::shared_ptr<const Texture>;

/// How a picture lies on a mesh, with glTF's meanings.
struct Mapping {
    enum class Wrap { Repeat, Clamp, Mirror };

    int uvSet = 0; ///< 0 or 1.
    glm::vec2 offset{0};
    glm::vec2 scale{1};
    float rotation = 0; ///< Radians.
    std::array<Wrap, 2> wrap{};
    bool isSmooth = true; ///< Otherwise its pixels show as squares.
    float strength = 1;   ///< Of normals and occlusion.

    glm::mat3 matrix() const {
        const glm::vec2 turn(std::cos(rotation), std::sin(rotation));
        return {
            {glm::vec2(turn.x, -turn.y) * scale.x, 0}, {glm::vec2(turn.y, turn.x) * scale.y, 0}, {offset, 1}};
    }
};

struct TextureMap {
    SharedTexture texture; ///< May be null.
    Mapping mapping;
};

/// How a surface answers light. Colours are in linear light, and each map multiplies its factor.
struct Material {
    /// The usual is for formats that do not say: it blends below full opacity, and cuts holes out.
    enum class Alpha { Usual, Opaque, Mask, Blend };
    static constexpr float usualSpecular = 0.04f; ///< Of glTF, and of most things that are no metal.

    glm::vec3 ambient{1}; ///< Filters the light of the sky.
    glm::vec3 diffuse{1};
    glm::vec3 specular{0}; ///< The reflectance head on, where it is no metal.
    glm::vec3 emission{0};
    float roughness = 1;
    float metallic = 0;
    float opacity = 1;
    float transmission = 0; ///< Of glass. It is drawn as a loss of opacity.
    Alpha alpha = Alpha::Usual;
    float cutoff = 0.5f;
    bool hasBack = true;
    bool isLit = true;
    TextureMap colourMap;
    TextureMap finishMap; ///< Roughness in green, and metal in blue.
    TextureMap normalMap;
    TextureMap occlusionMap;
    TextureMap emissionMap;
    std::string name;
    /// glTF's extensions as JSON, for exports to pass on. The index of each texture counts in `otherMaps`.
    std::string extensions;
    std::vector<TextureMap> otherMaps;

    bool blends() const {
        return alpha == Alpha::Blend || transmission > 0 || (alpha == Alpha::Usual && opacity < 1);
    }
    bool cutsOut() const {
        return alpha == Alpha::Mask ||
               (alpha == Alpha::Usual && colourMap.texture && colourMap.texture->hasHoles);
    }
    template <class Visit>
    void forEachMap(Visit visit) {
        for (TextureMap* map : {&colourMap, &finishMap, &normalMap, &occlusionMap, &emissionMap})
            visit(*map);
        for (TextureMap& map : otherMaps)
            visit(map);
    }
};

/// The roughness whose highlight is as wide as Blinn and Phong's.
inline float roughnessOf(float shininess) {
    return std::pow(2 / (shininess + 2), 0.25f);
}

/// A run of a mesh's indices that share a material. A mesh's surfaces follow each other.
struct Surface {
    size_t indexCount = 0;
    Material material;
};

} // namespace tilth
