#pragma once

#include "terrain/Layer.h"

#include <cmath>

namespace tilth {

/// One of the points that a spline is given. NaN stands for the spline's own value, and for a height, the
/// ground's.
struct SplinePoint {
    Point place{};
    double height = NAN;
    double width = NAN;
    double bank = NAN;
    double tilt = NAN;
    bool startsBridge = false; ///< Which reaches the next point.
};

/// A place on a spline's line.
struct Station {
    Point place{};
    double point = 0;        ///< The fractional number of the given point that it is at.
    double along = 0;        ///< Metres from the start.
    double half = 0;         ///< Of the width.
    double rise = 0;         ///< Of the banks, for each metre.
    double tilt = 0;         ///< Of the road, for each metre to its left.
    bool endsBridge = false; ///< The piece that leads here is one.
    // Only once it is laid.
    double ground = 0;
    double bed = 0;
};
using Course = std::vector<Station>;

std::vector<Point> lineOf(const Course& course);
double widestHalfOf(const Course& course);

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
    std::string levels;
    std::string surface; ///< A ground material's name, or a built-in one's.

    std::string widths;
    std::string banks;
    std::string tilts;
    std::string bridges;
    bool joins = true;

    static constexpr LayerKind::Traits traits{.filters = true, .looksAround = true, .cost = 2};
    static const Kind& kind();
    /// With the size and colour that suit the type.
    static SplineLayer usual(Type type);
    Result<> check() const;
    /// A ridge or a valley, which is land like any other: it has no colour, and things grow on it.
    bool isLandform() const { return type >= Type::Ridge; }
    bool carriesWater() const { return type == Type::River && blending.strength > 0; }

    std::vector<SplinePoint> givenPoints() const;
    SplineLayer through(const std::vector<SplinePoint>& given) const;
    /// With the spline's own width, bank and tilt where it has none.
    SplinePoint completed(SplinePoint point) const;
    /// In short, even pieces.
    Course course() const;
    /// The same with its heights, over the ground beneath it.
    Course laid(const LayerInput& input) const;
    Painter painter(const LayerInput& input) const;
};

/// The nearest place on a course's middle line.
struct NearestOnCourse {
    Point place{};
    double distance = INFINITY;
    double half = 0;
};
/// Bridges are left out.
NearestOnCourse nearestOn(const Course& course, Point point);

/// From "EAST,NORTH" for each, with spaces between.
Result<std::vector<Point>> parsePoints(std::string_view text);
std::string formatPoints(const std::vector<Point>& points);

/// Calls `visit(column, row, piece, share, distance)` for each piece of a line and each sample of the window
/// within `reach` of it. `share` is how far along the piece the nearest place is.
template <class Visit>
void forSamplesNear(const std::vector<Point>& line, double reach, const GridShape& shape,
                    const Window& window, Visit visit) {
    std::vector<double> easts;
    for (size_t piece = 0; piece + 1 < line.size(); ++piece) {
        const Point from = line[piece];
        const Point along = line[piece + 1] - from;
        const Window part =
            shape.windowOver(Extent{glm::min(from, from + along), glm::max(from, from + along)}.grown(reach))
                .within(window);
        const Point perLength = along / std::max(squaredLength(along), 1e-18);
        easts.clear();
        for (int x = part.column; x < part.endColumn() && part.rows > 0; ++x)
            easts.push_back(shape.east(x));
        for (int y = part.row; y < part.endRow(); ++y) {
            const double north = shape.north(y);
            for (int x = part.column; const double east : easts) {
                const Point offset = Point(east, north) - from;
                const double share = std::clamp(glm::dot(offset, perLength), 0.0, 1.0);
                if (const double squared = squaredLength(offset - along * share); squared < reach * reach)
                    visit(x - window.column, y - window.row, piece, share, std::sqrt(squared));
                ++x;
            }
        }
    }
}

} // namespace tilth
