#pragma once

#include "render/Frame.h"

namespace tilth {

/// The colours of the day, in linear light.
struct SkyColours {
    glm::vec3 towardsSun;
    glm::vec3 sun;
    glm::vec3 ambient;
    glm::vec3 horizon;
    glm::vec3 zenith;

    static SkyColours of(const DrawList& list, const Camera& camera);
};

/// Whether the real sun lights this view. A map is otherwise lit from the north-west, since from anywhere
/// else its hills look like hollows.
bool isSunlit(const DrawList& list, const Camera& camera);

/// The textures that all lit surfaces share.
class LightingTextures {
public:
    LightingTextures();
    void bind(const DrawList& list);

private:
    gl::Texture noise_;
    gl::Texture groundLight_;
    std::weak_ptr<const GroundLight> groundLightSource_;
};

} // namespace tilth
