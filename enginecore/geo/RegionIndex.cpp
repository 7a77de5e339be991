#include "geo/RegionIndex.h"

#include <algorithm>

// A chain of edges whose box misses the place in question may be replaced by its chord: the two differ only
// inside that box. Most queries here rest on that.
namespace tilth {
namespace {

double squaredDistanceTo(const Extent& extent, Point point) {
    return squaredLength(point - glm::clamp(point, extent.min, extent.max));
}

bool passesEastOf(Point from, Point to, Point point) {
    return (from.y > point.y) != (to.y > point.y) && (cross(to - from, point - from) > 0) == (to.y > from.y);
}

} // namespace

RegionIndex::RegionIndex(Region region) : region_(std::move(region)), area_(region_.area()) {
    std::vector<int> rings;
    region_.forEachRing([&](const Ring& ring) {
        const int first = int(points_.size());
        points_.insert(points_.end(), ring.begin(), ring.end());
        points_.push_back(ring.front());
        rings.push_back(addChain(first, int(points_.size()) - 1));
    });
    if (!rings.empty())
        addGroup(rings.begin(), rings.end());
}

int RegionIndex::addParent(int left, int right, int first, int last) {
    Extent extent = nodes_[left].extent;
    extent.add(nodes_[right].extent.min);
    extent.add(nodes_[right].extent.max);
    nodes_.push_back({extent, first, last, left, right});
    return int(nodes_.size()) - 1;
}

int RegionIndex::addChain(int first, int last) {
    constexpr int edgesPerLeaf = 4;
    if (last - first > edgesPerLeaf) {
        const int middle = (first + last) / 2;
        const int left = addChain(first, middle);
        return addParent(left, addChain(middle, last), first, last);
    }
    Node leaf{.first = first, .last = last};
    for (int index = first; index <= last; ++index)
        leaf.extent.add(points_[index]);
    nodes_.push_back(leaf);
    return int(nodes_.size()) - 1;
}

int RegionIndex::addGroup(std::vector<int>::iterator begin, std::vector<int>::iterator end) {
    if (end - begin == 1)
        return *begin;
    Extent centres;
    std::for_each(begin, end, [&](int node) { centres.add(nodes_[node].extent.centre()); });
    const int axis = centres.size().x > centres.size().y ? 0 : 1;
    std::ranges::stable_sort(begin, end, {}, [&](int node) { return nodes_[node].extent.centre()[axis]; });
    const auto middle = begin + (end - begin) / 2;
    const int left = addGroup(begin, middle);
    return addParent(left, addGroup(middle, end), -1, -1);
}

bool RegionIndex::contains(Point point) const {
    return !nodes_.empty() && crossingsEastOf(nodes_.back(), point) % 2 == 1;
}

int RegionIndex::crossingsEastOf(const Node& node, Point point) const {
    if (!node.extent.contains(point))
        return !node.isGroup() && passesEastOf(points_[node.first], points_[node.last], point);
    if (!node.isLeaf())
        return crossingsEastOf(nodes_[node.left], point) + crossingsEastOf(nodes_[node.right], point);
    int crossings = 0;
    for (int index = node.first; index < node.last; ++index)
        crossings += passesEastOf(points_[index], points_[index + 1], point);
    return crossings;
}

Point RegionIndex::nearestOnBoundary(Point point) const {
    Point nearest = point;
    double squaredDistance = INFINITY;
    if (!nodes_.empty())
        findNearest(nodes_.back(), point, nearest, squaredDistance);
    return nearest;
}

void RegionIndex::findNearest(const Node& node, Point point, Point& nearest, double& squaredDistance) const {
    if (squaredDistanceTo(node.extent, point) >= squaredDistance)
        return;
    if (!node.isLeaf()) {
        const Node& left = nodes_[node.left];
        const Node& right = nodes_[node.right];
        const bool leftFirst =
            squaredDistanceTo(left.extent, point) <= squaredDistanceTo(right.extent, point);
        findNearest(leftFirst ? left : right, point, nearest, squaredDistance);
        findNearest(leftFirst ? right : left, point, nearest, squaredDistance);
        return;
    }
    for (int index = node.first; index < node.last; ++index) {
        const Point candidate = nearestOnSegment(point, points_[index], points_[index + 1]);
        if (const double distance = squaredLength(candidate - point); distance < squaredDistance) {
            squaredDistance = distance;
            nearest = candidate;
        }
    }
}

void RegionIndex::edgesNear(const Extent& box, std::vector<Segment>& edges) const {
    if (!nodes_.empty())
        collectEdges(nodes_.back(), box, edges);
}

void RegionIndex::collectEdges(const Node& node, const Extent& box, std::vector<Segment>& edges) const {
    if (!node.extent.overlaps(box))
        return;
    if (node.isLeaf()) {
        for (int index = node.first; index < node.last; ++index)
            edges.push_back({points_[index], points_[index + 1]});
        return;
    }
    collectEdges(nodes_[node.left], box, edges);
    collectEdges(nodes_[node.right], box, edges);
}

size_t RegionIndex::ringsNear(const Extent& box, std::vector<Ring>& rings) const {
    size_t count = 0;
    if (!nodes_.empty())
        collectRings(nodes_.back(), box, rings, count);
    return count;
}

void RegionIndex::collectRings(const Node& node, const Extent& box, std::vector<Ring>& rings,
                               size_t& count) const {
    if (!node.extent.overlaps(box))
        return;
    if (node.isGroup()) {
        collectRings(nodes_[node.left], box, rings, count);
        collectRings(nodes_[node.right], box, rings, count);
        return;
    }
    rings.resize(std::max(rings.size(), count + 1));
    rings[count].clear();
    traceChain(node, box, rings[count++]);
}

void RegionIndex::traceChain(const Node& node, const Extent& box, Ring& ring) const {
    if (!node.extent.overlaps(box)) {
        ring.push_back(points_[node.first]);
    } else if (node.isLeaf()) {
        ring.insert(ring.end(), &points_[node.first], &points_[node.last]);
    } else {
        traceChain(nodes_[node.left], box, ring);
        traceChain(nodes_[node.right], box, ring);
    }
}

void RegionIndex::insideParts(const Segment& segment, std::vector<Segment>& parts) const {
    std::vector<Segment> edges;
    edgesNear({glm::min(segment.from, segment.to), glm::max(segment.from, segment.to)}, edges);
    const Point along = segment.to - segment.from;
    std::vector<double> cuts{0, 1};
    for (const Segment& edge : edges) {
        const double fromSide = cross(along, edge.from - segment.from);
        const double toSide = cross(along, edge.to - segment.from);
        if ((fromSide > 0) == (toSide > 0))
            continue;
        const double cut =
            glm::dot(edge.at(fromSide / (fromSide - toSide)) - segment.from, along) / squaredLength(along);
        if (cut > 0 && cut < 1)
            cuts.push_back(cut);
    }
    std::ranges::sort(cuts);
    for (size_t index = 0; index + 1 < cuts.size(); ++index)
        if (contains(segment.at((cuts[index] + cuts[index + 1]) / 2)))
            parts.push_back({segment.at(cuts[index]), segment.at(cuts[index + 1])});
}

} // namespace tilth
