#pragma once

#include "render/Frame.h"

namespace tilth {

/// The colours of the day, in linear light.
struct SkyColours {
    glm::vec3 towardsSun;
    glm::vec3 sun;
    glm::vec3 ambient;
    Grid<glm::vec3> table; ///< Laid out as Atmosphere::radiance.

    static SkyColours of(glm::vec3 towardsSun, float haze);
    static SkyColours ofMap();
};

/// Whether the real sun lights this view. A map is otherwise lit from the north-west, since from anywhere
/// else its hills look like hollows.
bool isSunlit(const DrawList& list, const Camera& camera);

/// The textures that all lit surfaces share.
class LightingTextures {
public:
    LightingTextures();
    /// It is worked out again only when the sun or the haze changes.
    const SkyColours& skyFor(const DrawList& list, const Camera& camera);
    void bind(const DrawList& list);

private:
    gl::Texture noise_;
    gl::Texture groundLight_;
    std::weak_ptr<const GroundLight> groundLightSource_;
    gl::Texture inlandWater_;
    std::weak_ptr<const InlandWater> inlandWaterSource_;
    gl::Texture skyline_;
    std::weak_ptr<const Skyline> skylineSource_;
    gl::Texture skyTable_;
    glm::vec4 sunAndHaze_{NAN};
    SkyColours sky_{};
};

} // namespace tilth
