#pragma once

#include "render/Frame.h"

namespace tilth {

/// The skybox, or else the procedural sky. It comes last among the opaque passes, so that only what is left
/// uncovered is shaded.
class SkyPass {
public:
    Result<> draw(const Frame& frame);

private:
    gl::VertexArray noVertices_;
    gl::Texture cube_;
    Skybox uploaded_;
};

} // namespace tilth
