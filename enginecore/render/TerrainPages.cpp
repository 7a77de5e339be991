#include "render/TerrainPages.h"

#include "base/Parallel.h"

namespace tilth {
namespace {

using Page = TerrainPages::Page;
/// Notes which tiles the page is made from, and says whether they differ from last time.
bool updateSources(const Ground& ground, Page& page) {
    const int reach = TerrainPages::cells << page.level;
    const Window window = Window{page.firstSample.x, page.firstSample.y, reach + 1, reach + 1}.grown(
        PageTexels::apron << page.level);
    size_t count = 0;
    bool changed = false;
    ground.filled().forTilesUnder(window.within(ground.shape().whole()), [&](int index) {
        if (count == page.sources.size())
            page.sources.emplace_back();
        if (page.sources[count].lock() != ground.filled().tile(index)) {
            page.sources[count] = ground.filled().tile(index);
            changed = true;
        }
        ++count;
    });
    return changed;
}

} // namespace

TerrainPages::Key TerrainPages::keyOf(const Patch& patch) {
    const int level = std::max(patch.level - extraDetail, 0);
    const glm::ivec2 index = patch.firstSample() >> (level + cellsShift);
    return {level, index.x, index.y};
}

int TerrainPages::prepare(const Ground& ground, std::span<const Patch> patches) {
    if (std::exchange(shape_, ground.shape()) != ground.shape())
        pages_.clear();
    ++frame_;
    std::vector<Page*> stale;
    for (const Patch& patch : patches) {
        const Key key = keyOf(patch);
        Page& page = pages_[key];
        if (std::exchange(page.lastUsed, frame_) == frame_)
            continue;
        page.level = key[0];
        page.firstSample = glm::ivec2(key[1], key[2]) << (page.level + cellsShift);
        if (updateSources(ground, page))
            stale.push_back(&page);
    }

    // A few at a time, in memory that is used again, which spares the cost of fresh pages of it.
    std::vector<PageTexels> texels(std::min<size_t>(stale.size(), 4 * threadCount()));
    for (size_t first = 0; first < stale.size(); first += texels.size()) {
        const auto batch = std::span(stale).subspan(first, std::min(texels.size(), stale.size() - first));
        parallelFor(int(batch.size()), [&](int index) {
            texels[index].sample(ground, batch[index]->firstSample, batch[index]->level);
        });
        for (size_t index = 0; index < batch.size(); ++index) {
            constexpr int side = PageTexels::side;
            gl::fillTexture(batch[index]->heights, {GL_RG32F, GL_RG, GL_FLOAT}, side, side,
                            texels[index].heights.values().data());
            gl::fillTexture(batch[index]->normals, {GL_RGBA16_SNORM, GL_RGBA, GL_SHORT}, side, side,
                            texels[index].normals.values().data());
        }
    }

    constexpr size_t mostPages = 600; // About 160 MB.
    if (pages_.size() > mostPages)
        std::erase_if(pages_, [&](const auto& entry) { return entry.second.lastUsed != frame_; });
    return int(stale.size());
}

} // namespace tilth
