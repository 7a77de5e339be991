#include "geo/Clipping.h"

namespace tilth {

void clipRing(Ring& ring, const HalfPlane& side, Ring& scratch) {
    if (ring.empty())
        return;
    scratch.clear();
    Point from = ring.back();
    double fromExcess = side.excess(from);
    for (const Point to : ring) {
        const double toExcess = side.excess(to);
        if ((fromExcess > 0) != (toExcess > 0))
            scratch.push_back(from + (to - from) * (fromExcess / (fromExcess - toExcess)));
        if (toExcess <= 0)
            scratch.push_back(to);
        from = to;
        fromExcess = toExcess;
    }
    ring.swap(scratch);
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
