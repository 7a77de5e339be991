#pragma once

#include "render/Frame.h"

namespace tilth {

/// Smooth lines of a fixed width in pixels, which core OpenGL does not have.
class LinePass {
public:
    LinePass();
    Result<> draw(const Frame& frame);

private:
    gl::VertexArray array_;
    gl::Buffer ends_;
};

} // namespace tilth
