#include "geo/CellOutline.h"

#include <array>
#include <utility>

namespace tilth {
namespace {

using CellMask = Grid<std::uint8_t>;

bool isSet(const CellMask& cells, glm::ivec2 cell) {
    return cell.x >= 0 && cell.y >= 0 && cell.x < cells.columns() && cell.y < cells.rows() &&
           cells(cell.x, cell.y) != 0;
}

void removePinches(CellMask& cells) {
    for (bool changed = true; std::exchange(changed, false);)
        for (int y = 0; y + 1 < cells.rows(); ++y)
            for (int x = 0; x + 1 < cells.columns(); ++x)
                if (cells(x, y) == cells(x + 1, y + 1) && cells(x + 1, y) == cells(x, y + 1) &&
                    cells(x, y) != cells(x + 1, y)) {
                    cells(x, y + 1) = cells(x + 1, y + 1) = 0;
                    changed = true;
                }
}

constexpr std::array<glm::ivec2, 4> clockwiseSteps{{{1, 0}, {0, 1}, {-1, 0}, {0, -1}}};

void labelPart(const CellMask& cells, glm::ivec2 start, int label, Grid<int>& labels) {
    for (std::vector<glm::ivec2> open{start}; !open.empty();) {
        const glm::ivec2 cell = open.back();
        open.pop_back();
        if (!isSet(cells, cell) || std::exchange(labels(cell.x, cell.y), label) == label)
            continue;
        for (const glm::ivec2 step : clockwiseSteps)
            open.push_back(cell + step);
    }
}

/// Walks east along the top of `start`, and on round its part with that on the right hand.
Ring traceRing(const CellMask& cells, glm::ivec2 start, CellMask& topWalked,
               const std::function<Point(int, int)>& cornerAt) {
    constexpr std::array<glm::ivec2, 4> sideEnds{{{1, 0}, {1, 1}, {0, 1}, {0, 0}}};
    Ring ring;
    glm::ivec2 cell = start;
    int heading = 0;
    do {
        if (heading == 0)
            topWalked(cell.x, cell.y) = 1;
        const glm::ivec2 ahead = cell + clockwiseSteps[heading];
        const glm::ivec2 aheadLeft = ahead + clockwiseSteps[(heading + 3) % 4];
        if (isSet(cells, ahead) && !isSet(cells, aheadLeft)) {
            cell = ahead;
            continue;
        }
        ring.push_back(cornerAt(cell.x + sideEnds[heading].x, cell.y + sideEnds[heading].y));
        const bool turnsLeft = isSet(cells, ahead);
        cell = turnsLeft ? aheadLeft : cell;
        heading = (heading + (turnsLeft ? 3 : 1)) % 4;
    } while (cell != start || heading != 0);
    return ring;
}

} // namespace

Region outlineOfCells(Grid<std::uint8_t> cells, const std::function<Point(int column, int row)>& cornerAt) {
    removePinches(cells);
    Region region;
    Grid<int> labels(cells.columns(), cells.rows(), -1);
    CellMask topWalked(cells.columns(), cells.rows());
    // In reading order, a part's outer ring is met before its holes.
    for (int y = 0; y < cells.rows(); ++y)
        for (int x = 0; x < cells.columns(); ++x) {
            if (cells(x, y) == 0 || isSet(cells, {x, y - 1}) || topWalked(x, y) != 0)
                continue;
            if (labels(x, y) < 0) {
                labelPart(cells, {x, y}, int(region.parts.size()), labels);
                region.parts.emplace_back();
            }
            region.parts[labels(x, y)].push_back(traceRing(cells, {x, y}, topWalked, cornerAt));
        }
    region.orient();
    return region;
}

} // namespace tilth
