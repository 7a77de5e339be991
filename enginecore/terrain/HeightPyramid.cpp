#include "terrain/HeightPyramid.h"

#include "base/Parallel.h"
#include "base/WideLoops.h"

namespace tilth {
namespace {

/// One row of the finest blocks, from the block `first` on.
TILTH_WIDE_LOOPS void measureBlocks(const TiledGrid<float>& heights, glm::ivec2 first,
                                    std::span<HeightSpan> blocks) {
    constexpr int side = 1 << HeightPyramid::finestLevel;
    const int count = int(blocks.size());
    const Grid<float> strip = heights.read(
        Window{first.x * side, first.y * side, count * side + 1, side + 1}.within(heights.whole()));
    std::vector<float> low(count * side + 1, INFINITY);
    std::vector<float> high(low.size(), -INFINITY);
    for (int row = 0; row < strip.rows(); ++row) {
        const std::span<const float> values = strip.row(row);
        for (size_t x = 0; x < values.size(); ++x) {
            low[x] = std::min(low[x], values[x]);
            high[x] = std::max(high[x], values[x]);
        }
    }
    for (int x = 0; x < count; ++x) {
        HeightSpan span;
        for (int column = x * side; column <= (x + 1) * side; ++column)
            span.add(HeightSpan{low[column], high[column]});
        blocks[x] = span;
    }
}

/// The same for any other level, from the one below.
void mergeBlocks(const TiledGrid<HeightSpan>& finer, glm::ivec2 first, std::span<HeightSpan> blocks) {
    const Grid<HeightSpan> strip =
        finer.read(Window{2 * first.x, 2 * first.y, 2 * int(blocks.size()), 2}.within(finer.whole()));
    for (int x = 0; x < std::ssize(blocks); ++x) {
        HeightSpan span;
        for (int corner = 0; corner < 4; ++corner)
            span.add(strip.clamped(2 * x + corner % 2, corner / 2));
        blocks[x] = span;
    }
}

} // namespace

HeightPyramid::HeightPyramid(const TiledGrid<float>& heights) {
    levels_.emplace_back(((heights.columns() - 2) >> finestLevel) + 1,
                         ((heights.rows() - 2) >> finestLevel) + 1);
    while (levels_.back().columns() > 1 || levels_.back().rows() > 1)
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
        TiledGrid<HeightSpan>& level = levels_[index];
        level.forTilesUnder(window, [&](int number) {
            const Window own = level.tileWindow(number);
            const Window part = own.within(window);
            Grid<HeightSpan> tile =
                level.tile(number) ? *level.tile(number) : Grid<HeightSpan>(own.columns, own.rows);
            constexpr int rowsInTask = 32;
            parallelFor((part.rows + rowsInTask - 1) / rowsInTask, [&](int task) {
                for (int y = part.row + task * rowsInTask;
                     y < std::min(part.row + (task + 1) * rowsInTask, part.endRow()); ++y) {
                    const auto blocks = tile.row(y - own.row).subspan(part.column - own.column, part.columns);
                    if (index == 0)
                        measureBlocks(heights, {part.column, y}, blocks);
                    else
                        mergeBlocks(levels_[index - 1], {part.column, y}, blocks);
                }
            });
            level.setTile(number, std::move(tile));
        });
    }
}

} // namespace tilth
