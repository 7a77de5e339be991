#include "render/Horizon.h"

namespace tilth {

Horizon::Horizon(const Ground& ground, const Camera& camera, std::span<const Patch> drawn)
    : eye_(camera.eye),
      firstRing_(glm::length(ground.shape().extent().size()) / 2000),
      floor_(wallFoot(ground)) {
    // The argument is that the ground and its walls enclose a solid, which the eye is outside of.
    if (camera.orthographic() || ground.voids() > 0 || eye_.y <= floor_)
        return;
    slopes_ = Grid<float>(bearings, rings, -INFINITY);
    const GridShape& shape = ground.shape();
    for (const Patch& patch : drawn) {
        // Blocks of 4 x 4 of the patch's cells, whose span holds every height that its morph can draw.
        constexpr int blocksShift = Patch::cellsShift - HeightPyramid::finestLevel;
        const int level = patch.level + HeightPyramid::finestLevel;
        const TiledGrid<HeightSpan>& blocks = ground.pyramid().blocks(level);
        const Window own = Window{patch.index.x << blocksShift, patch.index.y << blocksShift,
                                  1 << blocksShift, 1 << blocksShift}
                               .within(blocks.whole());
        for (int y = own.row; y < own.endRow(); ++y)
            for (int x = own.column; x < own.endColumn(); ++x) {
                const Point southEast = shape.pointAt(std::min((x + 1) << level, shape.columns - 1),
                                                      std::min((y + 1) << level, shape.rows - 1));
                const Box block{toWorld(shape.pointAt(x << level, y << level), blocks(x, y).low),
                                toWorld(southEast, blocks(x, y).high)};
                addOccluder(block);
            }
    }
    if (shape.extent().contains(toMap(eye_))) {
        const glm::ivec2 under =
            glm::min(glm::ivec2(shape.sampleAt(toMap(eye_))), {shape.columns - 2, shape.rows - 2}) >>
            HeightPyramid::finestLevel;
        const bool aboveGround =
            eye_.y > ground.pyramid().blocks(HeightPyramid::finestLevel)(under.x, under.y).high ||
            (eye_.y > ground.heightNear(toMap(eye_)) && !drawn.empty() && drawn.front().level == 0);
        if (!aboveGround)
            slopes_ = {};
    }
    for (int ring = 1; ring < slopes_.rows(); ++ring)
        for (int bearing = 0; bearing < bearings; ++bearing)
            slopes_(bearing, ring) = std::max(slopes_(bearing, ring), slopes_(bearing, ring - 1));
}

Horizon::Sighting Horizon::sight(const Box& box) const {
    const Point low = Point(box.min.x, box.min.z) - Point(eye_.x, eye_.z);
    const Point high = Point(box.max.x, box.max.z) - Point(eye_.x, eye_.z);
    const Point middle = (low + high) / 2.0;
    Range turn{0, 0};
    for (const Point corner : {low, high, Point(low.x, high.y), Point(high.x, low.y)}) {
        const double angle = std::atan2(cross(middle, corner), glm::dot(middle, corner));
        turn = {std::min(turn.min, angle), std::max(turn.max, angle)};
    }
    const double perRadian = bearings / glm::radians(360.0);
    const double centre = std::atan2(middle.y, middle.x) * perRadian + 2 * bearings;
    return {
        {centre + turn.min * perRadian, centre + turn.max * perRadian},
        {glm::length(glm::clamp(Point(0), low, high)), glm::length(glm::max(glm::abs(low), glm::abs(high)))}};
}

double Horizon::ringAt(double distance) const {
    constexpr double ringsPerDoubling = 7;
    return ringsPerDoubling * std::log2(std::max(distance / firstRing_, 1e-3));
}

void Horizon::addOccluder(const Box& box) {
    const auto [bearing, distance] = sight(box);
    const int ring = std::max(int(std::ceil(ringAt(distance.max))), 0);
    if (distance.min == 0 || ring >= rings)
        return;
    const double rise = box.min.y - eye_.y;
    const auto slope = float(rise / (rise > 0 ? distance.max : distance.min));
    // Only bearings that the block fills from side to side.
    for (auto step = int(std::ceil(bearing.min)); step + 1 <= bearing.max; ++step)
        slopes_(step % bearings, ring) = std::max(slopes_(step % bearings, ring), slope);
}

bool Horizon::hides(const Box& box) const {
    if (slopes_.rows() == 0)
        return false;
    const auto [bearing, distance] = sight(box);
    const int ring = std::min(int(std::floor(ringAt(distance.min))), rings - 1);
    // A line of sight to something that low may pass under the walls.
    if (ring < 0 || box.min.y < floor_)
        return false;
    const double rise = box.max.y - eye_.y;
    constexpr double slack = 1e-4; // For the card's rounding.
    const double slope = rise / (rise > 0 ? distance.min : distance.max) + slack;
    for (auto step = int(bearing.min); step <= bearing.max; ++step)
        if (slope >= slopes_(step % bearings, ring))
            return false;
    return true;
}

} // namespace tilth
