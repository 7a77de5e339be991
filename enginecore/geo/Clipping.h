#pragma once

#include "base/Region.h"

namespace tilth {

/// The points that lie no further along `normal` than `point` does.
struct HalfPlane {
    Point point;
    Point normal;

    double excess(Point other) const { return glm::dot(other - point, normal); }
};

struct Segment {
    Point from;
    Point to;

    Point at(double fraction) const { return from + (to - from) * fraction; }
};

/// Cuts away what lies outside the half-plane (Sutherland and Hodgman). A concave ring that falls apart stays
/// one ring, joined by bridges of no width: integrals over it are right, but its corners are not all real.
void clipRing(Ring& ring, const HalfPlane& side, Ring& scratch);

/// Shortens the segment to the half-plane; false if nothing is left.
bool clipSegment(Segment& segment, const HalfPlane& side);

} // namespace tilth
