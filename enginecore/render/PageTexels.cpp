#include "render/PageTexels.h"

#include "base/system/WideLoops.h"
#include <bit>
#include <utility>

namespace tilth {
namespace {

constexpr int pageSide = PageTexels::side;
constexpr int pageApron = PageTexels::apron;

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

/// The row of texels that starts at `middle`, in a grid of `stride` columns.
TILTH_WIDE_LOOPS void findTexels(const float* middle, int stride, std::array<const float*, 2> acrossX,
                                 std::array<float, 2> acrossZ, glm::vec2* __restrict heights,
                                 glm::uvec2* __restrict normals) {
    static_assert(std::endian::native == std::endian::little);
    for (int x = 0; x < pageSide; ++x) {
        const auto normalAt = [&](int reach) {
            const float fallX = (middle[x - reach] - middle[x + reach]) * acrossX[reach - 1][x];
            const float fallZ =
                (middle[x - reach * stride] - middle[x + reach * stride]) * acrossZ[reach - 1];
            const float scale = INT16_MAX / std::sqrt(1 + fallX * fallX + fallZ * fallZ);
            return (std::uint32_t(int(fallX * scale)) & 0xffff) | std::uint32_t(int(fallZ * scale)) << 16;
        };
        normals[x].x = normalAt(1);
        normals[x].y = normalAt(2);
        heights[x].x = middle[x];
        heights[x].y = 1;
    }
}

Grid<float> gather(const Heights& heights, const std::vector<int>& columns, const std::vector<int>& rows) {
    Grid<float> values(int(columns.size()), int(rows.size()));
    // Each stretch of neighbouring samples within one tile is copied whole.
    for (int x = 0, count = 1; x < values.columns(); x += std::exchange(count, 1)) {
        while (x + count < values.columns() && columns[x + count] == columns[x] + count &&
               columns[x + count] % Heights::tileSide != 0)
            ++count;
        for (int y = 0; y < values.rows(); ++y)
            if (count == 1)
                values(x, y) = heights(columns[x], rows[y]);
            else
                std::copy_n(heights.run(columns[x], rows[y]), count, &values(x, y));
    }
    return values;
}

} // namespace

void PageTexels::sample(const Ground& ground, glm::ivec2 firstSample, int level) {
    const GridShape& shape = ground.shape();
    const std::vector<int> columns = pageSamples(firstSample.x, level, shape.columns);
    const std::vector<int> rows = pageSamples(firstSample.y, level, shape.rows);
    const Grid<float> filled = gather(ground.filled(), columns, rows);
    const std::array acrossX{inverseSpans(columns, 1, shape.cellWidth()),
                             inverseSpans(columns, 2, shape.cellWidth())};
    const std::array acrossZ{inverseSpans(rows, 1, shape.cellDepth()),
                             inverseSpans(rows, 2, shape.cellDepth())};
    for (int y = 0; y < side; ++y)
        findTexels(&filled(apron, y + apron), filled.columns(), {acrossX[0].data(), acrossX[1].data()},
                   {acrossZ[0][y], acrossZ[1][y]}, &heights(0, y), &normals(0, y));
    for (int y = 0; y < side && ground.voids() > 0; ++y)
        for (int x = 0; x < side; ++x)
            if (std::isnan(ground.surface()(columns[x + apron], rows[y + apron])))
                heights(x, y).y = 0;
}

} // namespace tilth
