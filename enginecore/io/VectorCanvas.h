#pragma once

#include "base/Grid.h"
#include "base/Region.h"

namespace tilth {

constexpr Colour noInk{0, 0, 0, 0};

struct Ink {
    Colour fill = noInk;
    Colour line = noInk;
    double width = 0.5;
};

struct Lettering {
    double size = 9;
    Colour colour;
    bool isCentred = true; ///< Otherwise it starts at its place.
    bool hasHalo = false;
};

/// A page in points, with y down.
class VectorCanvas {
public:
    virtual ~VectorCanvas() = default;

    virtual Result<> picture(const Image& image, const Extent& box) = 0;
    /// Filled by the even-odd rule.
    virtual void shape(const std::vector<Ring>& rings, const Ink& ink) = 0;
    /// One line of plain text, with the middle of its height at `place`.
    virtual void label(Point place, std::string_view text, const Lettering& how) = 0;

    /// As a ring that goes there and back.
    void line(Ring points, Colour colour, double width) {
        points.resize(2 * points.size());
        std::reverse_copy(points.begin(), points.begin() + std::ssize(points) / 2,
                          points.begin() + std::ssize(points) / 2);
        shape({points}, {noInk, colour, width});
    }
    void box(const Extent& extent, const Ink& ink) { shape(Region::rectangle(extent).parts[0], ink); }
};

} // namespace tilth
