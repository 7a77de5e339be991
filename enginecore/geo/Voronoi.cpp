#include "geo/Voronoi.h"

#include <algorithm>
#include <numeric>

namespace tilth {

Voronoi::Voronoi(std::span<const Point> sites)
    : sites_(sites),
      graph_(delaunayGraph(sites)),
      starts_(sites.size() + 1),
      neighbours_(2 * graph_.edges.size()) {
    for (const auto& [a, b] : graph_.edges) {
        ++starts_[a];
        ++starts_[b];
    }
    std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
    for (const auto& [a, b] : graph_.edges) {
        neighbours_[--starts_[a]] = b;
        neighbours_[--starts_[b]] = a;
    }
}

int Voronoi::nearest(Point point, int start) const {
    for (size_t tried = 0; tried < sites_.size() && !hasCell(start); ++tried)
        start = (start + 1) % int(sites_.size());
    for (int from = -1; from != start;) {
        from = start;
        for (const int other : neighbours(from))
            if (squaredLength(sites_[other] - point) < squaredLength(sites_[start] - point))
                start = other;
    }
    return start;
}

std::vector<Segment> Voronoi::borders(const RegionIndex& region) const {
    std::vector<Segment> parts;
    const Extent extent = region.extent();
    for (const auto& [site, other] : pairs()) {
        const HalfPlane border = side(site, other);
        const double reach = glm::length(extent.size()) + glm::distance(border.point, extent.centre());
        const Point along = glm::normalize(Point(-border.normal.y, border.normal.x)) * reach;
        Segment segment{border.point - along, border.point + along};
        bool remains = true;
        for (const int third : neighbours(site))
            remains = remains && (third == other || clipSegment(segment, side(site, third)));
        if (remains)
            region.insideParts(segment, parts);
    }
    return parts;
}

void ClippedCell::load(const Voronoi& voronoi, int site) {
    sides_.clear();
    convex_.clear();
    edges_.clear();
    if (!voronoi.hasCell(site))
        return;
    const Extent all = region_.extent().grown(glm::length(region_.extent().size()) * 1e-3);
    convex_ = {all.min, {all.max.x, all.min.y}, all.max, {all.min.x, all.max.y}};
    for (const int other : voronoi.neighbours(site)) {
        sides_.push_back(voronoi.side(site, other));
        clipRing(convex_, sides_.back(), scratch_);
    }
    box_ = {};
    for (const Point corner : convex_)
        box_.add(corner);
    region_.edgesNear(box_, edges_);
    if (edges_.empty() && !convex_.empty() && !region_.contains(convex_.front()))
        convex_.clear();
}

std::span<const Ring> ClippedCell::rings() {
    if (edges_.empty())
        return {&convex_, convex_.empty() ? 0U : 1U};
    const std::span<Ring> near = [&] {
        const size_t count = region_.ringsNear(box_, rings_);
        return std::span(rings_).first(count);
    }();
    for (Ring& ring : near)
        for (const HalfPlane& side : sides_)
            clipRing(ring, side, scratch_);
    return near;
}

std::span<const Point> ClippedCell::corners() {
    if (edges_.empty())
        return convex_;
    corners_.clear();
    for (const Point corner : convex_)
        if (region_.contains(corner))
            corners_.push_back(corner);
    for (Segment edge : edges_)
        if (std::ranges::all_of(sides_, [&](const HalfPlane& side) { return clipSegment(edge, side); }))
            corners_.insert(corners_.end(), {edge.from, edge.to});
    return corners_;
}

} // namespace tilth
