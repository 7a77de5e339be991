#pragma once

#include "render/Frame.h"

namespace tilth {

/// Particles, farthest first.
class SpritePass {
public:
    SpritePass();
    Result<> draw(const Frame& frame);

private:
    gl::VertexArray array_;
    gl::Buffer sprites_;
    std::map<std::weak_ptr<const Texture>, gl::Texture, std::owner_less<>> pictures_;
};

} // namespace tilth
