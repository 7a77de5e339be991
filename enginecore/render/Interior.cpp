#include "render/Interior.h"

namespace tilth {

ScreenBox ScreenBox::of(std::span<const glm::dvec3> points, const glm::dmat4& viewProjection) {
    constexpr double least = 1e-7;
    std::array<glm::dvec4, 16> clip{};
    ScreenBox box;
    for (size_t index = 0; index < points.size(); ++index)
        if (const glm::dvec4& point = clip.at(index) = viewProjection * glm::dvec4(points[index], 1);
            point.w > least) {
            box.extent.add(Point(point) / point.w);
            box.nearest = std::min(box.nearest, point.z / point.w);
        }
    for (const glm::dvec4& behind : std::span(clip).first(points.size()))
        for (size_t index = 0; behind.w <= least && index < points.size(); ++index)
            if (clip[index].w > least) {
                box.extent.add(
                    Point(glm::mix(behind, clip[index], (least - behind.w) / (clip[index].w - behind.w))) /
                    least);
                box.nearest = -1;
            }
    return box;
}

RoomSight::RoomSight(const Interior& interior, glm::dvec3 eye, const glm::dmat4& viewProjection)
    : interior_(interior), windows_(interior.rooms.size() + 1) {
    std::vector<size_t> waiting;
    const auto widen = [&](size_t space, const Extent& window) {
        const Extent before = windows_[space];
        windows_[space].add(window.min);
        windows_[space].add(window.max);
        if (windows_[space] != before)
            waiting.push_back(space);
    };
    const Extent whole{Point(-1), Point(1)};
    const auto own = interior.tree.boxAt(eye);
    // Near a wall there is no telling which side of it the eye is on.
    if (!own || !interior.rooms[*own].box.holds(eye, -interior.rooms[*own].wall))
        widen(interior.rooms.size(), whole);
    for (size_t room = 0; room < interior.rooms.size(); ++room)
        if (interior.rooms[room].box.holds(eye, interior.rooms[room].wall))
            widen(room, whole);
    while (!waiting.empty()) {
        const size_t space = waiting.back();
        waiting.pop_back();
        for (const size_t index : interior.openingsOf[space]) {
            const Interior::Opening& opening = interior.openings[index];
            const Extent hole = ScreenBox::of(opening.corners, viewProjection).extent.grown(0.01);
            if (const Extent from = windows_[space]; from.overlaps(hole))
                for (const size_t next : opening.spaces)
                    widen(next, {glm::max(from.min, hole.min), glm::min(from.max, hole.max)});
        }
    }
    for (size_t room = 0; room < interior.rooms.size(); ++room)
        if (!windows_[room].empty())
            inSight_.push_back(room);
}

bool RoomSight::hides(const Box& box, const ScreenBox& seen) const {
    if (std::ranges::any_of(inSight_, [&](size_t room) {
            return windows_[room].overlaps(seen.extent) && interior_.rooms[room].bounds.overlaps(box);
        }))
        return false;
    if (!windows_.back().overlaps(seen.extent))
        return true;
    const auto own = interior_.tree.boxAt(box.centre());
    for (int corner = 0; corner < 8; ++corner)
        if (!own || !interior_.rooms[*own].box.holds(box.corner(corner), -interior_.rooms[*own].wall))
            return false;
    return true;
}

} // namespace tilth
