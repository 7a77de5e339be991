#include "project/GroundLines.h"
#include <utility>

namespace tilth {

GroundLines::GroundLines(DrawList& list)
    : list_(list),
      step_(std::max(list.ground->shape().cellWidth() / 2,
                     glm::length(list.ground->shape().extent().size()) / 300)) {}

void GroundLines::add(const Segment& segment, Pen pen) {
    const int steps =
        int(std::clamp(std::ceil(glm::distance(segment.from, segment.to) / step_), 1.0, 1000.0));
    for (int step = 0; step <= steps; ++step) {
        const Point point = segment.at(double(step) / steps);
        const bool joins = squaredLength(point - std::exchange(last_, point)) < 1e-18;
        if (!joins)
            lastHeight_ = list_.ground->heightNear(point);
        const LineEnd end{toWorld(point, lastHeight_), pen.colour, pen.pixels};
        list_.lines.push_back(end);
        if (step > 0 && step < steps)
            list_.lines.push_back(end);
    }
}

void GroundLines::add(const Region& outline, Pen pen) {
    outline.forEachRing(
        [&](const Ring& ring) { forEachEdge(ring, [&](Point from, Point to) { add({from, to}, pen); }); });
}

} // namespace tilth
