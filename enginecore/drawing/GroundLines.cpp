#include "drawing/GroundLines.h"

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

void addFloorGrid(DrawList& list) {
    constexpr int halfCount = 20;
    const Box bounds = list.bounds();
    const double step = bounds.empty() ? 1 : roundStep(std::max(glm::length(bounds.size()) / 6.0, 1.0));
    for (int line = -halfCount; line <= halfCount; ++line)
        for (const int axis : {0, 2})
            for (const int end : {-halfCount, halfCount}) {
                glm::vec3 point(line * step, 0, line * step);
                point[axis] = float(end * step);
                list.lines.push_back({point,
                                      line != 0 ? Colour::fromHex(0xffffff, 45)
                                                : Colour::fromHex(axis == 0 ? 0xf0603c : 0x4f9bf0, 170),
                                      1, 0});
            }
}

} // namespace tilth
