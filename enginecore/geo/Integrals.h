#pragma once

#include "base/Region.h"

#include <span>

// Exact integrals over the area that rings enclose; clockwise rings count negatively.
namespace tilth {

struct Mass {
    double area = 0;
    Point centroid{}; ///< Meaningless when there is no area.
};

Mass massOf(std::span<const Ring> rings);

/// What lies outside a disc, and how that changes with the disc.
struct Overhang {
    double area = 0;
    Point byCentre{};    ///< The gradient of the area with the disc's centre.
    double byRadius = 0; ///< Its derivative with the radius.
};

Overhang overhangOf(std::span<const Ring> rings, Point centre, double radius);

} // namespace tilth
