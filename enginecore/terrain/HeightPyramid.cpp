#include "terrain/HeightPyramid.h"

#include "base/Parallel.h"

namespace tilth {
namespace {

/// `window` is in blocks.
void measureBlocks(const TiledGrid<float>& heights, const Window& window, Grid<HeightSpan>& blocks) {
    constexpr int side = 1 << HeightPyramid::finestLevel;
    parallelFor(window.rows, [&](int y) {
        const Grid<float> strip = heights.read(
            Window{window.column * side, (window.row + y) * side, window.columns * side + 1, side + 1}.within(
                heights.whole()));
        std::vector<float> low(window.columns * side + 1, INFINITY);
        std::vector<float> high(low.size(), -INFINITY);
        for (int row = 0; row < strip.rows(); ++row) {
            const std::span<const float> values = strip.row(row);
            for (size_t x = 0; x < values.size(); ++x) {
                low[x] = std::min(low[x], values[x]);
                high[x] = std::max(high[x], values[x]);
            }
        }
        for (int x = 0; x < window.columns; ++x) {
            HeightSpan span;
            for (int column = x * side; column <= (x + 1) * side; ++column)
                span.add(HeightSpan{low[column], high[column]});
            blocks(window.column + x, window.row + y) = span;
        }
    });
}

} // namespace

HeightPyramid::HeightPyramid(const TiledGrid<float>& heights) {
    levels_.emplace_back(((heights.columns() - 2) >> finestLevel) + 1,
                         ((heights.rows() - 2) >> finestLevel) + 1);
    while (levels_.back().values().size() > 1)
        levels_.emplace_back((levels_.back().columns() + 1) / 2, (levels_.back().rows() + 1) / 2);
    update(heights, heights.whole());
}

void HeightPyramid::update(const TiledGrid<float>& heights, const Window& changed) {
    for (int index = 0; index < std::ssize(levels_); ++index) {
        const int shift = finestLevel + index;
        const glm::ivec2 first = glm::max(glm::ivec2(changed.column, changed.row) - 1, 0) >> shift;
        const glm::ivec2 count =
            ((glm::ivec2(changed.endColumn(), changed.endRow()) - 1) >> shift) + 1 - first;
        const Window window = Window{first.x, first.y, count.x, count.y}.within(levels_[index].whole());
        if (index == 0)
            measureBlocks(heights, window, levels_[0]);
        for (int y = window.row; index > 0 && y < window.endRow(); ++y)
            for (int x = window.column; x < window.endColumn(); ++x) {
                HeightSpan span;
                for (int corner = 0; corner < 4; ++corner)
                    span.add(levels_[index - 1].clamped(2 * x + corner % 2, 2 * y + corner / 2));
                levels_[index](x, y) = span;
            }
    }
}

} // namespace tilth
