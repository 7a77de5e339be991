#include "terrain/HeightPyramid.h"

#include "base/Parallel.h"
#include "base/system/WideLoops.h"

namespace tilth {
namespace {

/// One row of the finest blocks, from the block `first` on.
TILTH_WIDE_LOOPS void measureBlocks(const TiledGrid<float>& heights, glm::ivec2 first,
                                    std::span<HeightSpan> blocks) {
    constexpr int side = 1 << HeightPyramid::finestLevel;
    constexpr int tileSide = TiledGrid<float>::tileSide;
    std::array<float, tileSide + 1> low;
    std::array<float, tileSide + 1> high;
    while (!blocks.empty()) {
        const int column = first.x * side;
        const int count = std::min(int(blocks.size()), (tileSide - column % tileSide) / side);
        const int inTile = std::min(count * side, heights.columns() - column);
        HeightSpan edge;
        std::array<const float*, side + 1> rows;
        for (int y = 0; y <= side; ++y) {
            const int row = std::min(first.y * side + y, heights.rows() - 1);
            rows[y] = heights.run(column, row);
            edge.add(heights(std::min(column + inTile, heights.columns() - 1), row));
        }
        for (int x = 0; x < inTile; ++x) {
            HeightSpan span{rows[0][x], rows[0][x]};
            for (int y = 1; y <= side; ++y)
                span.add(rows[y][x]);
            low[x] = span.low;
            high[x] = span.high;
        }
        std::fill(&low[inTile], &low[count * side] + 1, edge.low);
        std::fill(&high[inTile], &high[count * side] + 1, edge.high);
        for (int x = 0; x < count; ++x) {
            float least = low[x * side];
            float most = high[x * side];
            for (int step = 1; step <= side; ++step) {
                least = low[x * side + step] < least ? low[x * side + step] : least;
                most = high[x * side + step] > most ? high[x * side + step] : most;
            }
            blocks[x] = {least, most};
        }
        blocks = blocks.subspan(count);
        first.x += count;
    }
}

/// The same for any other level, from the one below.
void mergeBlocks(const TiledGrid<HeightSpan>& finer, glm::ivec2 first, std::span<HeightSpan> blocks) {
    const int lowerRow = std::min(2 * first.y + 1, finer.rows() - 1);
    const HeightSpan* upper = nullptr;
    const HeightSpan* lower = nullptr;
    for (int column = 2 * first.x; HeightSpan & block : blocks) {
        if (!upper || column % TiledGrid<HeightSpan>::tileSide == 0) {
            upper = finer.run(column, 2 * first.y);
            lower = finer.run(column, lowerRow);
        }
        HeightSpan span;
        for (const int end = std::min(column + 2, finer.columns()); column < end; ++column) {
            span.add(*upper++);
            span.add(*lower++);
        }
        block = span;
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
