#pragma once

#include "render/View.h"
#include "spatial/Frustum.h"
#include "terrain/Ground.h"

namespace tilth {

/// A square of the terrain, drawn with `cells` cells a side that are each 2^level samples wide.
struct Patch {
    static constexpr int cellsShift = 4;
    static constexpr int cells = 1 << cellsShift;

    int level;
    glm::ivec2 index; ///< Among the patches of its level.

    glm::ivec2 firstSample() const { return index << (level + cellsShift); }
    bool operator==(const Patch&) const = default;
};

/// The height down to which walls are drawn round the terrain, so that it reads as solid.
inline double wallFoot(const Ground& ground) {
    return ground.range().min - 0.012 * std::max(ground.shape().width, ground.shape().depth);
}

/// Continuous distance-dependent level of detail (Strugar, 2009). Towards the far end of its range a level's
/// extra vertices slide onto the next level's triangles, so levels meet without cracks and change without
/// pops.
///
/// Distance is measured across the map, plus one height for the whole frame. It therefore never changes
/// faster than the map position, which keeps neighbouring patches within a level however steep the ground is.
class TerrainLod {
public:
    TerrainLod(const Ground& ground, const View& view);

    /// The patches that may be in sight, nearest first. With no frustum, all of them.
    std::vector<Patch> select(const Frustum* frustum) const;

    /// Where distances are measured from: the eye's x, its height over the ground, and its z.
    glm::dvec3 origin() const { return origin_; }
    /// How much distance across the map counts: 1, or 0 in an orthographic view.
    double spread() const { return spread_; }
    double distanceTo(const Box& box) const;
    /// The distances between which a level morphs into the next.
    Range morphRange(int level) const;
    Box boundsOf(const Patch& patch) const;

private:
    void visit(const Patch& patch, const Frustum* frustum, std::vector<Patch>& chosen) const;

    const Ground& ground_;
    glm::dvec3 origin_{};
    double spread_ = 1;
    double finestRange_ = 0;
};

} // namespace tilth
