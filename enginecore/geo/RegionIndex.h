#pragma once

#include "geo/Clipping.h"

namespace tilth {

/// A region with a box hierarchy over its edges, so that questions about a small part of it cost about the
/// logarithm of its size. Immutable, so any thread may ask.
class RegionIndex {
public:
    explicit RegionIndex(Region region);

    const Region& region() const { return region_; }
    double area() const { return area_; }
    Extent extent() const { return nodes_.empty() ? Extent{} : nodes_.back().extent; }

    /// A point on the boundary may count as either side.
    bool contains(Point point) const;
    Point nearestOnBoundary(Point point) const;
    /// The point itself if it is inside.
    Point nearestInside(Point point) const { return contains(point) ? point : nearestOnBoundary(point); }

    /// Appends at least the edges that touch `box`.
    void edgesNear(const Extent& box, std::vector<Segment>& edges) const;

    /// Fills the first entries of `rings` with short rings that enclose the same area within `box` as the
    /// region does, and returns how many. Later entries are left alone, so that their memory is used again.
    size_t ringsNear(const Extent& box, std::vector<Ring>& rings) const;

    /// Appends the stretches of the segment that lie inside.
    void insideParts(const Segment& segment, std::vector<Segment>& parts) const;

private:
    /// A chain of edges from points_[first] to points_[last], or a group of whole rings, whose `first` is -1.
    struct Node {
        Extent extent;
        int first = -1;
        int last = -1;
        int left = -1;
        int right = -1;

        bool isGroup() const { return first < 0; }
        bool isLeaf() const { return left < 0; }
    };

    int addChain(int first, int last);
    int addGroup(std::vector<int>::iterator begin, std::vector<int>::iterator end);
    int addParent(int left, int right, int first, int last);
    int crossingsEastOf(const Node& node, Point point) const;
    void findNearest(const Node& node, Point point, Point& nearest, double& squaredDistance) const;
    void collectEdges(const Node& node, const Extent& box, std::vector<Segment>& edges) const;
    void collectRings(const Node& node, const Extent& box, std::vector<Ring>& rings, size_t& count) const;
    void traceChain(const Node& node, const Extent& box, Ring& ring) const;

    Region region_;
    double area_;
    std::vector<Point> points_; // Each ring, with its first point repeated.
    std::vector<Node> nodes_;   // The root is last.
};

} // namespace tilth
