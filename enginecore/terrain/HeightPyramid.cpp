#include "terrain/HeightPyramid.h"

#include "base/Parallel.h"

namespace tilth {
namespace {

Grid<HeightSpan> finestBlocks(const TiledGrid<float>& heights) {
    constexpr int side = 1 << HeightPyramid::finestLevel;
    Grid<HeightSpan> blocks((heights.columns() - 2) / side + 1, (heights.rows() - 2) / side + 1);
    parallelFor(blocks.rows(), [&](int y) {
        const Grid<float> strip =
            heights.read(Window{0, y * side, heights.columns(), side + 1}.within(heights.whole()));
        std::vector<float> low(blocks.columns() * side + 1, INFINITY);
        std::vector<float> high(low.size(), -INFINITY);
        for (int row = 0; row < strip.rows(); ++row) {
            const std::span<const float> values = strip.row(row);
            for (size_t x = 0; x < values.size(); ++x) {
                low[x] = std::min(low[x], values[x]);
                high[x] = std::max(high[x], values[x]);
            }
        }
        for (int x = 0; x < blocks.columns(); ++x) {
            HeightSpan span;
            for (int column = x * side; column <= (x + 1) * side; ++column)
                span.add(HeightSpan{low[column], high[column]});
            blocks(x, y) = span;
        }
    });
    return blocks;
}

} // namespace

HeightPyramid::HeightPyramid(const TiledGrid<float>& heights) {
    levels_.push_back(finestBlocks(heights));
    while (levels_.back().values().size() > 1) {
        const Grid<HeightSpan>& fine = levels_.back();
        Grid<HeightSpan> coarse((fine.columns() + 1) / 2, (fine.rows() + 1) / 2);
        for (int y = 0; y < fine.rows(); ++y)
            for (int x = 0; x < fine.columns(); ++x)
                coarse(x / 2, y / 2).add(fine(x, y));
        levels_.push_back(std::move(coarse));
    }
}

} // namespace tilth
