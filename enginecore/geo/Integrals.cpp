#include "geo/Integrals.h"

#include <algorithm>

namespace tilth {

Mass massOf(std::span<const Ring> rings) {
    const auto first = std::ranges::find_if_not(rings, &Ring::empty);
    if (first == rings.end())
        return {};
    const Point origin = first->front(); // Nearby, to keep the digits.
    double twiceArea = 0;
    Point moment{};
    for (const Ring& ring : rings)
        forEachEdge(ring, [&](Point from, Point to) {
            const double twice = cross(from - origin, to - origin);
            twiceArea += twice;
            moment += (from + to - 2.0 * origin) * twice;
        });
    return {twiceArea / 2, twiceArea > 0 ? origin + moment / (3 * twiceArea) : origin};
}

// Each stretch of edge outside the circle adds the triangle that it makes with the centre, less the sector in
// that triangle. The sectors' arcs add up to the part of the circle that lies within the rings.
Overhang overhangOf(std::span<const Ring> rings, Point centre, double radius) {
    const double squaredRadius = radius * radius;
    Overhang sum;
    const auto addOutside = [&](Point from, Point to) {
        const double angle = std::atan2(cross(from, to), glm::dot(from, to));
        const Point chord = (glm::normalize(to) - glm::normalize(from)) * radius;
        sum.area += (cross(from, to) - squaredRadius * angle) / 2;
        sum.byCentre += Point(-chord.y, chord.x);
        sum.byRadius -= radius * angle;
    };
    for (const Ring& ring : rings)
        forEachEdge(ring, [&](Point from, Point to) {
            from -= centre;
            to -= centre;
            const Point along = to - from;
            const double length = squaredLength(along);
            if (length == 0 || std::max(squaredLength(from), squaredLength(to)) <= squaredRadius)
                return;
            const double nearest = -glm::dot(from, along) / length;
            const double room = squaredRadius - squaredLength(from + along * nearest);
            const double half = room > 0 ? std::sqrt(room / length) : 0;
            if (room <= 0 || nearest - half >= 1 || nearest + half <= 0) {
                addOutside(from, to);
                return;
            }
            if (nearest - half > 0)
                addOutside(from, from + along * (nearest - half));
            if (nearest + half < 1)
                addOutside(from + along * (nearest + half), to);
        });
    return sum;
}

} // namespace tilth
