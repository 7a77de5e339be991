#pragma once

#include "geo/Clipping.h"
#include "render/DrawList.h"

namespace tilth {

struct Pen {
    Colour colour;
    float pixels;
};

/// Adds lines that follow a draw list's ground.
class GroundLines {
public:
    explicit GroundLines(DrawList& list);

    void add(const Segment& segment, Pen pen);
    void add(const Region& outline, Pen pen);

private:
    DrawList& list_;
    double step_;
    // Segments mostly join, and looking a height up is most of the cost.
    Point last_{NAN};
    double lastHeight_ = 0;
};

} // namespace tilth
