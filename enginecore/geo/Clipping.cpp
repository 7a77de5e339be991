#include "geo/Clipping.h"

#include <algorithm>

namespace tilth {

void clipRing(Ring& ring, const HalfPlane& side, Ring& scratch) {
    if (std::ranges::none_of(ring, [&](Point point) { return side.excess(point) > 0; }))
        return;
    // At worst every other corner is cut off, and leaves two.
    scratch.resize(std::max(scratch.size(), ring.size() + ring.size() / 2 + 1));
    Point* next = scratch.data();
    Point from = ring.back();
    double fromExcess = side.excess(from);
    for (const Point to : ring) {
        const double toExcess = side.excess(to);
        if ((fromExcess > 0) != (toExcess > 0))
            *next++ = from + (to - from) * (fromExcess / (fromExcess - toExcess));
        *next = to;
        next += toExcess <= 0 ? 1 : 0;
        from = to;
        fromExcess = toExcess;
    }
    ring.assign(scratch.data(), next);
}

bool clipSegment(Segment& segment, const HalfPlane& side) {
    const double fromExcess = side.excess(segment.from);
    const double toExcess = side.excess(segment.to);
    if (fromExcess > 0 && toExcess > 0)
        return false;
    if (fromExcess > 0 || toExcess > 0)
        (fromExcess > 0 ? segment.from : segment.to) = segment.at(fromExcess / (fromExcess - toExcess));
    return true;
}

} // namespace tilth
