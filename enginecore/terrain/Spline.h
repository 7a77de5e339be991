#pragma once

#include "terrain/Layer.h"

#include <cmath>

namespace tilth {

/// A road, river, ditch, ridge or valley along a smooth line through points.
struct SplineLayer {
    enum class Type { Road, River, Ditch, Ridge, Valley } type = Type::Road;
    std::string points = "-300,-120 -100,60 120,-40 300,140";
    double width = 8;
    double bank = 33;
    double grade = 10;
    double depth = 2;
    Colour colour = Colour::fromHex(0x6b655e);
    double opacity = 1;
    Blending blending{Blending::Mode::Replace};
    std::string levels;  ///< Of a ridge or a valley.
    std::string surface; ///< A ground material's name, or a built-in one's.

    static constexpr LayerKind::Traits traits{.filters = true, .looksAround = true, .cost = 2};
    static const Kind& kind();
    /// With the size and colour that suit the type.
    static SplineLayer usual(Type type);
    Result<> check() const;
    /// A ridge or a valley, which is land like any other: it has no colour, and things grow on it.
    bool isLandform() const { return type >= Type::Ridge; }
    bool carriesWater() const { return type == Type::River && blending.strength > 0; }
    /// In short, even pieces. `places` gets the fractional number of the given point that each is at.
    std::vector<Point> line(std::vector<double>* places = nullptr) const;
    Painter painter(const LayerInput& input) const;
};

/// From numbers with spaces or commas between.
Result<std::vector<double>> parseHeights(std::string_view text);
/// From "EAST,NORTH" for each, with spaces between.
Result<std::vector<Point>> parsePoints(std::string_view text);
std::string formatPoints(const std::vector<Point>& points);

/// Calls `visit(column, row, piece, share, distance)` for each piece of a line and each sample of the window
/// within `reach` of it. `share` is how far along the piece the nearest place is.
template <class Visit>
void forSamplesNear(const std::vector<Point>& line, double reach, const GridShape& shape,
                    const Window& window, Visit visit) {
    for (size_t piece = 0; piece + 1 < line.size(); ++piece) {
        const Point from = line[piece];
        const Point along = line[piece + 1] - from;
        const Window part =
            shape.windowOver(Extent{glm::min(from, from + along), glm::max(from, from + along)}.grown(reach))
                .within(window);
        const Point perLength = along / std::max(squaredLength(along), 1e-18);
        for (int y = part.row; y < part.endRow(); ++y)
            for (int x = part.column; x < part.endColumn(); ++x) {
                const Point offset = shape.pointAt(x, y) - from;
                const double share = std::clamp(glm::dot(offset, perLength), 0.0, 1.0);
                if (const double squared = squaredLength(offset - along * share); squared < reach * reach)
                    visit(x - window.column, y - window.row, piece, share, std::sqrt(squared));
            }
    }
}

} // namespace tilth
