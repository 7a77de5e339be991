#include "render/TerrainPages.h"

#include "base/Parallel.h"

namespace tilth {
namespace {

using Page = TerrainPages::Page;
constexpr int pageSide = TerrainPages::cells + 1;
constexpr int pageApron = 2; // For the wider of the two normals.

struct PageTexels {
    Grid<glm::vec2> heights{pageSide, pageSide};
    Grid<glm::i16vec4> normals{pageSide, pageSide};
};

/// The samples that a page's texels and their apron stand for, along one axis.
std::vector<int> pageSamples(int first, int level, int count) {
    std::vector<int> samples(pageSide + 2 * pageApron);
    for (int index = 0; index < int(samples.size()); ++index)
        samples[index] = std::clamp(first + (index - pageApron) * (1 << level), 0, count - 1);
    return samples;
}

/// 1 over the distance between the samples `reach` either side of each texel, or 0 beyond the edge.
std::vector<float> inverseSpans(const std::vector<int>& samples, int reach, double cell) {
    std::vector<float> inverses(pageSide);
    for (int index = 0; index < pageSide; ++index) {
        const int span = samples[index + pageApron + reach] - samples[index + pageApron - reach];
        inverses[index] = span == 0 ? 0 : float(1 / (span * cell));
    }
    return inverses;
}

PageTexels samplePage(const Ground& ground, const Page& page) {
    const GridShape& shape = ground.shape();
    const std::vector<int> columns = pageSamples(page.firstSample.x, page.level, shape.columns);
    const std::vector<int> rows = pageSamples(page.firstSample.y, page.level, shape.rows);
    Grid<float> heights(int(columns.size()), int(rows.size()));
    for (int y = 0; y < heights.rows(); ++y)
        for (int x = 0; x < heights.columns(); ++x)
            heights(x, y) = ground.filled()(columns[x], rows[y]);

    PageTexels texels;
    for (int y = 0; y < pageSide; ++y)
        for (int x = 0; x < pageSide; ++x) {
            const bool isVoid = ground.voids() > 0 &&
                                std::isnan(ground.surface()(columns[x + pageApron], rows[y + pageApron]));
            texels.heights(x, y) = {heights(x + pageApron, y + pageApron), isVoid ? 0 : 1};
        }
    for (const int reach : {1, 2}) {
        const std::vector<float> acrossX = inverseSpans(columns, reach, shape.cellWidth());
        const std::vector<float> acrossZ = inverseSpans(rows, reach, shape.cellDepth());
        for (int y = 0; y < pageSide; ++y) {
            const float* middle = &heights(pageApron, y + pageApron);
            const float* north = &heights(pageApron, y + pageApron - reach);
            const float* south = &heights(pageApron, y + pageApron + reach);
            std::int16_t* out = &texels.normals(0, y)[2 * (reach - 1)];
            for (int x = 0; x < pageSide; ++x) {
                const float fallX = (middle[x - reach] - middle[x + reach]) * acrossX[x];
                const float fallZ = (north[x] - south[x]) * acrossZ[y];
                const float scale = INT16_MAX / std::sqrt(1 + fallX * fallX + fallZ * fallZ);
                out[4 * x] = std::int16_t(fallX * scale);
                out[4 * x + 1] = std::int16_t(fallZ * scale);
            }
        }
    }
    return texels;
}

/// Notes which tiles the page is made from, and says whether they differ from last time.
bool updateSources(const Ground& ground, Page& page) {
    const int reach = TerrainPages::cells << page.level;
    const Window window =
        Window{page.firstSample.x, page.firstSample.y, reach + 1, reach + 1}.grown(pageApron << page.level);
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

    std::vector<std::optional<PageTexels>> texels(stale.size());
    parallelFor(int(stale.size()), [&](int index) { texels[index] = samplePage(ground, *stale[index]); });
    for (size_t index = 0; index < stale.size(); ++index) {
        gl::fillTexture(stale[index]->heights, {GL_RG32F, GL_RG, GL_FLOAT}, pageSide, pageSide,
                        texels[index]->heights.values().data());
        gl::fillTexture(stale[index]->normals, {GL_RGBA16_SNORM, GL_RGBA, GL_SHORT}, pageSide, pageSide,
                        texels[index]->normals.values().data());
        texels[index].reset();
    }

    constexpr size_t mostPages = 600; // About 160 MB.
    if (pages_.size() > mostPages)
        std::erase_if(pages_, [&](const auto& entry) { return entry.second.lastUsed != frame_; });
    return int(stale.size());
}

} // namespace tilth
