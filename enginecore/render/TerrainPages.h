#pragma once

#include "render/Gl.h"
#include "render/PageTexels.h"
#include "render/TerrainLod.h"

namespace tilth {

/// The terrain on the graphics card, as small textures that are made when a patch needs them. So its size is
/// not bound by the largest texture, memory follows the view, and an edit uploads only the pages it touched.
class TerrainPages {
public:
    static constexpr int cellsShift = PageTexels::cellsShift;
    static constexpr int cells = 1 << cellsShift;
    /// Pages are this many levels finer than the patches that use them, which gives per-pixel normals.
    static constexpr int extraDetail = 2;

    struct Page {
        int level = 0;
        glm::ivec2 firstSample{};
        gl::Texture heights;
        gl::Texture normals;

        std::vector<std::weak_ptr<const Grid<float>>> sources;
        std::uint64_t lastUsed = 0;
    };

    /// Brings the pages of these patches up to date, and returns how many it uploaded.
    int prepare(const Ground& ground, std::span<const Patch> patches);
    const Page& pageOf(const Patch& patch) const { return pages_.at(keyOf(patch)); }

private:
    using Key = std::array<int, 3>;
    static Key keyOf(const Patch& patch);

    std::map<Key, Page> pages_;
    GridShape shape_;
    std::uint64_t frame_ = 0;
};

} // namespace tilth
