#pragma once

#include "terrain/GridShape.h"

namespace tilth {

/// A straight piece of a valley, a gully or a trough. At a distance d from its line, its surface lies above
/// its bed by (tilt d + side max(d - flat, 0)) / (1 - (d / reach)^4), so it ends without a step. Metres.
struct Groove {
    glm::vec2 from;
    glm::vec2 along;
    float bed;  ///< At `from`.
    float fall; ///< From there to its end.
    float side;
    float reach;
    float flat = 0;
    float tilt = 0;
};

/// Values for a window of a grid, which may reach beyond that grid.
struct Swath {
    /// Columns past the window's last, so that the kernel needs no loop for remainders.
    static constexpr int spare = 16;

    GridShape shape;
    Window window;
    Grid<float> easts; ///< Where each sample counts as lying.
    Grid<float> norths;
    float slack = 0; ///< How far that may be from its true place.

    Swath(const GridShape& grid, const Window& part);
    /// Pushes the places about by noise, which bends whatever is cut, and keeps what drains draining.
    void warp(double wavelength, double distance, std::uint64_t seed);
    Grid<float> filled(float value) const { return {easts.columns(), easts.rows(), value}; }
    Extent extent() const { return shape.extentOf(window).grown(slack); }
    /// The bicubic B-spline of a grid without voids over the same ground.
    Grid<float> smoothly(const Grid<float>& values) const;
};

/// Lowers `surface` to each groove. The bytes depend on neither the window nor the instruction set.
using Carver = void (*)(std::span<const Groove> grooves, const Swath& swath, Grid<float>& surface);
void carveGrooves(std::span<const Groove> grooves, const Swath& swath, Grid<float>& surface);

/// Finds the samples of a swath that a groove may reach, counted from the swath's first.
class GrooveBounds {
public:
    explicit GrooveBounds(const Swath& swath)
        : origin_(swath.shape.pointAt(swath.window.column, swath.window.row)),
          perMetre_(1 / swath.shape.cellWidth(), -1 / swath.shape.cellDepth()),
          size_(swath.window.columns, swath.window.rows),
          slack_(swath.slack) {}

    Window of(const Groove& groove) const {
        const glm::vec2 middle = (groove.from + groove.along / 2.0f - origin_) * perMetre_;
        const glm::vec2 half = (glm::abs(groove.along) / 2.0f + groove.reach + slack_) * glm::abs(perMetre_);
        const glm::ivec2 first = glm::clamp(middle - half + 0.95f, glm::vec2(0), size_);
        const glm::ivec2 end = glm::clamp(middle + half + 1.05f, glm::vec2(0), size_);
        return {first.x, first.y, end.x - first.x, end.y - first.y};
    }

private:
    glm::vec2 origin_;
    glm::vec2 perMetre_;
    glm::vec2 size_;
    float slack_;
};

/// Grooves in bins, so that a small swath finds its own at once.
class GrooveMap {
public:
    GrooveMap() = default;
    GrooveMap(const std::vector<Groove>& grooves, const GridShape& ground);

    void carve(const Swath& swath, Grid<float>& surface, Carver carver) const;
    size_t bytes() const { return grooves_.size() * sizeof(Groove); }

private:
    GridShape bins_;
    std::vector<Groove> grooves_; // Bin by bin.
    std::vector<int> starts_;
    float farthest_ = 0;
};

} // namespace tilth
