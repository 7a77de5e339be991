#pragma once

#include "terrain/GridShape.h"

#include <cmath>

namespace tilth {

/// Metres of rise per metre east and north at a sample, by central differences. Next to an edge or a void it
/// uses the one side that it has. `heights` is any grid with the shape's cell size.
template <class Samples>
glm::dvec2 gradientAt(const Samples& heights, const GridShape& shape, int column, int row) {
    const double here = heights(column, row);
    const auto rise = [&](int stepX, int stepY) -> double {
        const auto at = [&](int x, int y) -> double {
            return x < 0 || y < 0 || x >= heights.columns() || y >= heights.rows() ? NAN : heights(x, y);
        };
        const double ahead = at(column + stepX, row + stepY) - here;
        const double behind = here - at(column - stepX, row - stepY);
        if (std::isnan(ahead) || std::isnan(behind))
            return std::isnan(ahead) ? (std::isnan(behind) ? 0 * here : behind) : ahead;
        return (ahead + behind) / 2;
    };
    return {rise(1, 0) / shape.cellWidth(), rise(0, -1) / shape.cellDepth()};
}

inline double slopeDegrees(glm::dvec2 gradient) {
    return glm::degrees(std::atan(glm::length(gradient)));
}

/// East, north and up.
inline glm::dvec3 normalOf(glm::dvec2 gradient) {
    return glm::normalize(glm::dvec3(-gradient, 1));
}

} // namespace tilth
