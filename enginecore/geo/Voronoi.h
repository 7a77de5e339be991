#pragma once

#include "geo/Delaunay.h"
#include "geo/RegionIndex.h"

namespace tilth {

/// Which sites' Voronoi cells touch. It refers to the sites, which must outlive it.
class Voronoi {
public:
    explicit Voronoi(std::span<const Point> sites);

    std::span<const Point> sites() const { return sites_; }
    /// Of several sites in one place, only one has a cell.
    bool hasCell(int site) const { return graph_.distinct[site]; }
    std::span<const int> neighbours(int site) const {
        return std::span(neighbours_).subspan(starts_[site], starts_[site + 1] - starts_[site]);
    }
    /// Each pair of neighbours once.
    const std::vector<std::pair<int, int>>& pairs() const { return graph_.edges; }

    /// The side of the border with `other` that belongs to `site`.
    HalfPlane side(int site, int other) const {
        return {(sites_[site] + sites_[other]) / 2.0, sites_[other] - sites_[site]};
    }

    /// The site nearest to a point. It walks there from `start`, so a good guess makes it quick.
    int nearest(Point point, int start) const;

    /// The borders between cells, where they lie in the region.
    std::vector<Segment> borders(const RegionIndex& region) const;

private:
    std::span<const Point> sites_;
    DelaunayGraph graph_;
    std::vector<int> starts_;
    std::vector<int> neighbours_;
};

/// One Voronoi cell at a time, cut to a region. It keeps its memory between cells, so use one per thread.
class ClippedCell {
public:
    explicit ClippedCell(const RegionIndex& region) : region_(region) {}

    /// Moves on to this site's cell. What earlier calls returned is no longer valid.
    void load(const Voronoi& voronoi, int site);

    /// Rings over which area integrals are exact; holes count negatively.
    std::span<const Ring> rings();
    /// Points of the cell that include all its corners, and so the farthest from any place.
    std::span<const Point> corners();

private:
    const RegionIndex& region_;
    std::vector<HalfPlane> sides_;
    Ring convex_;
    Extent box_;
    std::vector<Segment> edges_;
    std::vector<Ring> rings_;
    std::vector<Point> corners_;
    Ring scratch_;
};

} // namespace tilth
