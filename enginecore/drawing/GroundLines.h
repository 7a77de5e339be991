#pragma once

#include "geo/Clipping.h"
#include "render/DrawList.h"

namespace tilth {

/// The yellow of outlines, and of whatever a tool is working on.
constexpr Colour markColour = Colour::fromHex(0xffe45c);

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

/// A grid on the level of 0, for scenes with no terrain.
void addFloorGrid(DrawList& list);

} // namespace tilth
