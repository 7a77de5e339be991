#pragma once

#include "render/Frame.h"
#include "render/MaterialTextures.h"
#include "render/TerrainPages.h"

namespace tilth {

class TerrainPass {
public:
    TerrainPass();
    /// Gives the patches that it drew, nearest first.
    Result<std::vector<Patch>> draw(const Frame& frame);

private:
    /// A draped image's texture, which is filled again only when the image is another.
    struct Drape {
        gl::Texture texture;
        std::weak_ptr<const DrapedImage> source;

        void bind(const gl::Program& program, const std::string& name, int unit,
                  const std::shared_ptr<const DrapedImage>& image);
    };

    void bindRamp(const gl::Program& program, const DrawList& list);

    gl::VertexArray patchArray_;
    gl::Buffer patchVertices_;
    gl::Buffer patchIndices_;
    TerrainPages pages_;
    gl::Texture rampTexture_;
    std::optional<std::pair<ColourRamp, Overlays::Shading>> ramp_;
    Drape photo_;
    Drape colours_;
    Drape paint_;
    MaterialTextures materials_;
};

} // namespace tilth
