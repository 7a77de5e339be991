#include "terrain/AddedDetail.h"

#include "terrain/Layer.h"
#include "terrain/Sampling.h"
#include "terrain/rivers/Gullies.h"

namespace tilth {
namespace {

/// Undoes the mean over a cell of a spline through the values: a filter whose taps are powers of `pole`.
Grid<float> unaveraged(Grid<float> values, float pole, int reach) {
    std::vector<float> taps{1};
    float total = 1;
    while (std::ssize(taps) <= reach)
        total += 2 * taps.emplace_back(taps.back() * pole);
    for (const glm::ivec2 step : {glm::ivec2(1, 0), glm::ivec2(0, 1)}) {
        const Grid<float> before = values;
        for (int y = 0; y < values.rows(); ++y)
            for (int x = 0; x < values.columns(); ++x)
                for (int tap = 1; tap <= reach; ++tap)
                    values(x, y) += taps[tap] / total *
                                    (before.clamped(x + tap * step.x, y + tap * step.y) +
                                     before.clamped(x - tap * step.x, y - tap * step.y) - 2 * before(x, y));
    }
    return values;
}

/// The means over `count` cells, of values that have `split` for each and begin at the middle of the first.
/// Along the rim, which has half cells, they are taken along it alone.
Grid<float> meansByCell(const Grid<float>& values, glm::ivec2 count, int split) {
    Grid<float> means(count.x, count.y);

    const auto weight = [&](int offset) { return (std::abs(offset) * 2 == split ? 0.5f : 1) / float(split); };
    for (int y = 0; y < count.y; ++y)
        for (int x = 0; x < count.x; ++x)
            for (int south = -split / 2; south <= split / 2; ++south)
                for (int east = -split / 2; east <= split / 2; ++east)
                    means(x, y) += weight(east) * weight(south) *
                                   values(x * split + east * int(x > 0 && x < count.x - 1),
                                          y * split + south * int(y > 0 && y < count.y - 1));
    return means;
}

} // namespace

AddedDetail::AddedDetail(const Grid<float>& heights, const GridShape& source, double depth)
    : source_(source), means_(heights), knots_(unaveraged(heights, -0.35f, 5)), depth_(depth) {}

Grid<float> AddedDetail::heights(const GridShape& shape, const Window& window) const {
    constexpr int reach = 3;
    int split = 4;
    while (split < 64 && source_.cellWidth() / split > 1.2 * std::max(shape.cellWidth(), shape.cellDepth()))
        split *= 2;
    const GridShape fine =
        source_.resampled((source_.columns - 1) * split + 1, (source_.rows - 1) * split + 1);
    const Window cells = source_.windowOver(shape.extentOf(window)).grown(reach + 2).within(source_.whole());
    const Swath swath(fine, {cells.column * split, cells.row * split, (cells.columns - 1) * split + 1,
                             (cells.rows - 1) * split + 1});
    const auto groundOf = [&](const Swath& part, const Grid<float>& cuts) {
        Grid<float> ground = part.smoothly(knots_);
        std::ranges::transform(ground.values(), cuts.values(), ground.values().begin(), std::minus());
        return ground;
    };
    const Grid<float> cuts = Gullies{source_, float(2 * depth_)}.cutsIn(swath, groundOf);
    const Grid<float> ground = groundOf(swath, cuts);
    Grid<float> missing = meansByCell(ground, {cells.columns, cells.rows}, split);
    for (int y = 0; y < cells.rows; ++y)
        for (int x = 0; x < cells.columns; ++x)
            missing(x, y) = means_(cells.column + x, cells.row + y) - missing(x, y);
    const Grid<float> refill = unaveraged(std::move(missing), -0.17f, reach);

    Grid<float> heights(window.columns, window.rows);
    const glm::dvec2 first(swath.window.column, swath.window.row);
    forSamples(shape, window, heights, [&](float& height, Point point) {
        const glm::dvec2 place = glm::clamp(fine.sampleAt(point) - first, glm::dvec2(0),
                                            glm::dvec2(swath.window.columns - 1, swath.window.rows - 1));
        height = sampleBilinear(ground.values(), {ground.columns(), ground.rows()}, place) +
                 sampleBilinear(refill.values(), {cells.columns, cells.rows}, place / double(split));
    });
    return heights;
}

} // namespace tilth
