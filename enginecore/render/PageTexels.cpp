#include "render/PageTexels.h"

#include "base/WideLoops.h"
#include <bit>
#include <cstring>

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

/// For the row of texels that starts at `middle`, in a grid of `stride` columns. Each holds x and z side by
/// side.
TILTH_WIDE_LOOPS void findNormals(const float* middle, int stride, int reach, const float* acrossX,
                                  float acrossZ, std::uint32_t* __restrict normals) {
    for (int x = 0; x < pageSide; ++x) {
        const float fallX = (middle[x - reach] - middle[x + reach]) * acrossX[x];
        const float fallZ = (middle[x - reach * stride] - middle[x + reach * stride]) * acrossZ;
        const float scale = INT16_MAX / std::sqrt(1 + fallX * fallX + fallZ * fallZ);
        normals[x] = (std::uint32_t(int(fallX * scale)) & 0xffff) | std::uint32_t(int(fallZ * scale)) << 16;
    }
}

Grid<float> gather(const Heights& heights, const std::vector<int>& columns, const std::vector<int>& rows) {
    Grid<float> values(int(columns.size()), int(rows.size()));
    const Window window{columns.front(), rows.front(), columns.back() + 1 - columns.front(),
                        rows.back() + 1 - rows.front()};
    if (window.columns == values.columns() && window.rows == values.rows() && columns[1] == columns[0] + 1 &&
        rows[1] == rows[0] + 1)
        return heights.read(window);
    for (int y = 0; y < values.rows(); ++y)
        for (int x = 0; x < values.columns(); ++x)
            values(x, y) = heights(columns[x], rows[y]);
    return values;
}

} // namespace

void PageTexels::sample(const Ground& ground, glm::ivec2 firstSample, int level) {
    const GridShape& shape = ground.shape();
    const std::vector<int> columns = pageSamples(firstSample.x, level, shape.columns);
    const std::vector<int> rows = pageSamples(firstSample.y, level, shape.rows);
    const Grid<float> filled = gather(ground.filled(), columns, rows);
    for (int y = 0; y < side; ++y)
        std::ranges::transform(filled.row(y + apron).subspan(apron, side), heights.row(y).begin(),
                               [](float height) { return glm::vec2(height, 1); });
    for (int y = 0; y < side && ground.voids() > 0; ++y)
        for (int x = 0; x < side; ++x)
            if (std::isnan(ground.surface()(columns[x + apron], rows[y + apron])))
                heights(x, y).y = 0;

    const std::array acrossX{inverseSpans(columns, 1, shape.cellWidth()),
                             inverseSpans(columns, 2, shape.cellWidth())};
    const std::array acrossZ{inverseSpans(rows, 1, shape.cellDepth()),
                             inverseSpans(rows, 2, shape.cellDepth())};
    std::array<std::array<std::uint32_t, side>, 2> byReach{};
    std::array<std::uint32_t, 2 * side> row{};
    for (int y = 0; y < side; ++y) {
        for (const int wide : {0, 1})
            findNormals(&filled(apron, y + apron), filled.columns(), wide + 1, acrossX[wide].data(),
                        acrossZ[wide][y], byReach[wide].data());
        for (int x = 0; x < side; ++x) {
            row[2 * x] = byReach[0][x];
            row[2 * x + 1] = byReach[1][x];
        }
        static_assert(std::endian::native == std::endian::little);
        std::memcpy(static_cast<void*>(&normals(0, y)), row.data(), sizeof row);
    }
}

} // namespace tilth
