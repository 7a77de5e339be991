#pragma once

#include "render/Frame.h"

namespace tilth {

/// Draws objects with one instanced call per model and level of detail. A model stays on the card for as long
/// as it lives.
class MeshPass {
public:
    /// With the program that is in use. Returns how many triangles that took.
    std::int64_t draw(const Objects& objects, std::span<const std::uint32_t> chosen, const View& view);

private:
    struct Uploaded {
        gl::VertexArray array;
        gl::Buffer vertices;
        gl::Buffer indices;
        gl::Buffer instances;
    };
    const Uploaded& uploaded(const std::shared_ptr<const Model>& model);

    std::map<std::weak_ptr<const Model>, Uploaded, std::owner_less<>> models_;
};

} // namespace tilth
