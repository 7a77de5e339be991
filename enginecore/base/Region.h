#pragma once

#include "base/Result.h"

#include <glm/glm.hpp>

#include <limits>
#include <vector>

namespace tilth {

/// A place on the map: x is east and y is north.
using Point = glm::dvec2;

inline double cross(Point a, Point b) {
    return a.x * b.y - a.y * b.x;
}
inline double squaredLength(Point a) {
    return glm::dot(a, a);
}

/// Far finer than any survey, and short to write.
inline Point roundedToMicrometres(Point point) {
    return glm::round(point * 1e6) / 1e6;
}

/// The world is Y up with north along -Z.
inline glm::dvec3 toWorld(Point point, double height) {
    return {point.x, height, -point.y};
}
inline Point toMap(glm::dvec3 world) {
    return {world.x, -world.z};
}

/// An upright rectangle on the map; empty until a point is added.
struct Extent {
    Point min{std::numeric_limits<double>::infinity()};
    Point max{-std::numeric_limits<double>::infinity()};

    void add(Point point) {
        min = glm::min(min, point);
        max = glm::max(max, point);
    }
    bool empty() const { return min.x > max.x; }
    Point size() const { return max - min; }
    Point centre() const { return (min + max) / 2.0; }
    Extent grown(double margin) const { return {min - margin, max + margin}; }
    bool overlaps(const Extent& other) const {
        return min.x <= other.max.x && other.min.x <= max.x && min.y <= other.max.y && other.min.y <= max.y;
    }
    bool contains(Point point) const { return overlaps({point, point}); }
    bool operator==(const Extent&) const = default;
};

/// A closed outline whose first point is not repeated at the end.
using Ring = std::vector<Point>;

/// The outer ring, anticlockwise, and then its holes, clockwise.
using Polygon = std::vector<Ring>;

/// An area in any number of parts.
struct Region {
    std::vector<Polygon> parts;

    static Region rectangle(const Extent& extent);
    bool empty() const { return parts.empty(); }
    double area() const;
    double perimeter() const;
    int holes() const;
    Extent extent() const;
    /// Turns each ring the way that Polygon asks for.
    void orient();

    template <class Visit>
    void forEachRing(Visit visit) const {
        for (const Polygon& part : parts)
            for (const Ring& ring : part)
                visit(ring);
    }
    bool operator==(const Region&) const = default;
};

/// Calls `visit(from, to)` for each edge, the closing one included.
template <class Visit>
void forEachEdge(const Ring& ring, Visit visit) {
    for (size_t to = 0, from = ring.size() - 1; to < ring.size(); from = to++)
        visit(ring[from], ring[to]);
}

/// Positive when anticlockwise.
double signedArea(const Ring& ring);
Point nearestOnSegment(Point point, Point from, Point to);

/// Well-known text: POLYGON or MULTIPOLYGON.
Result<Region> parseRegion(std::string_view text);
std::string formatRegion(const Region& region);

} // namespace tilth
