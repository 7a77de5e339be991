#include "drawing/HeightPatch.h"

#include "base/Parallel.h"
#include "terrain/Slope.h"

namespace tilth {
namespace {

/// A grid over the patch's window, from a function of a column and row of its heights.
template <class Derive>
auto deriveMap(const HeightPatch& patch, Derive derive) {
    Grid<decltype(derive(0, 0))> map(patch.window.columns, patch.window.rows);
    const glm::ivec2 first(patch.window.column - patch.rimmed.column, patch.window.row - patch.rimmed.row);
    parallelFor(map.rows(), [&](int row) {
        for (int column = 0; column < map.columns(); ++column)
            map(column, row) = derive(first.x + column, first.y + row);
    });
    return map;
}

} // namespace

Result<HeightPatch> HeightPatch::paint(const Painter& painter, const GridShape& shape, const Window& window,
                                       const Job& job) {
    const Window rimmed = window.grown(1).within(shape.whole());
    TILTH_TRY(Grid<float> heights, paintWindow(painter, rimmed, job));
    return HeightPatch{shape, window, rimmed, std::move(heights)};
}

Grid<float> HeightPatch::takeHeights() && {
    return window == rimmed ? std::move(heights)
                            : deriveMap(*this, [&](int x, int y) { return heights(x, y); });
}

Grid<std::uint8_t> HeightPatch::mask() const {
    return deriveMap(*this, [&](int x, int y) { return std::uint8_t(std::isnan(heights(x, y)) ? 0 : 255); });
}

Grid<float> HeightPatch::slopes() const {
    return deriveMap(*this,
                     [&](int x, int y) { return float(slopeDegrees(gradientAt(heights, shape, x, y))); });
}

Image HeightPatch::normals(bool greenIsSouth) const {
    return deriveMap(*this, [&](int x, int y) {
        const glm::u8vec3 coded(normalOf(gradientAt(heights, shape, x, y)) *
                                    glm::dvec3(1, greenIsSouth ? -1 : 1, 1) * 127.5 +
                                128.0);
        return Colour{coded.x, coded.y, coded.z};
    });
}

Image HeightPatch::colours(const ColourRamp& bands, Range range, const GroundCover& cover) const {
    const ColourRamp ramp = bands.over(range);
    return deriveMap(*this, [&](int x, int y) {
        Colour colour =
            ramp.colourAt(heightFraction(heights(x, y), range),
                          ramp.look().rockSlope < 90 ? slopeDegrees(gradientAt(heights, shape, x, y)) : 0);
        for (const DrapedImage* picture : {cover.photo.get(), cover.colours.get()})
            if (picture) {
                const Colour over = picture->at(shape.pointAt(rimmed.column + x, rimmed.row + y));
                colour = over.alpha == 255
                             ? over
                             : fromLinear(glm::mix(toLinear(colour), toLinear(over), over.alpha / 255.0f));
            }
        return cover.materials.weights
                   ? fromLinear(cover.materials.colourAt(shape.pointAt(rimmed.column + x, rimmed.row + y),
                                                         toLinear(colour)))
                   : colour;
    });
}

Grid<std::uint8_t> HeightPatch::splat(const ColourRamp& ramp, Range range, int band) const {
    return deriveMap(*this, [&](int x, int y) {
        const auto [lower, share] = ramp.mixAt(heightFraction(heights(x, y), range));
        const long upperLevel = std::lround(share * 255);
        return std::uint8_t(band == lower ? 255 - upperLevel : band == lower + 1 ? upperLevel : 0);
    });
}

} // namespace tilth
