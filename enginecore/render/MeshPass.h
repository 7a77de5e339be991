#pragma once

#include "render/Frame.h"

namespace tilth {

/// Draws each batch with one instanced call. A mesh stays on the card for as long as it lives.
class MeshPass {
public:
    Result<> draw(const Frame& frame);

private:
    struct Uploaded {
        gl::VertexArray array;
        gl::Buffer vertices;
        gl::Buffer indices;
        gl::Buffer instances;
    };
    const Uploaded& uploaded(const std::shared_ptr<const Mesh>& mesh);

    std::map<std::weak_ptr<const Mesh>, Uploaded, std::owner_less<>> meshes_;
};

} // namespace tilth
