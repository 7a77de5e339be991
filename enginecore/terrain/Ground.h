#pragma once

#include "spatial/Box.h"
#include "spatial/Ray.h"
#include "terrain/GridShape.h"
#include "terrain/HeightPyramid.h"
#include "terrain/Terrain.h"

namespace tilth {

/// The one surface that is drawn, picked and stood on. Each cell is two triangles, split from its north-west
/// corner to its south-east one. A triangle exists where surface() knows its three corners. Immutable, so any
/// thread may read it.
class Ground {
public:
    /// `similar` only saves time, for the tiles that it shares.
    Ground(const GridShape& shape, Heights samples, const Ground* similar = nullptr);

    const GridShape& shape() const { return shape_; }
    /// The heights as evaluated, with their voids.
    const Heights& samples() const { return samples_; }
    /// The same, reaching one cell into each void, since a model clipped to a field is ragged at the edge.
    const Heights& surface() const { return surface_; }
    /// The surface with no voids left, for what must have a height everywhere.
    const Heights& filled() const { return filled_; }
    /// Over filled().
    const HeightPyramid& pyramid() const { return pyramid_; }

    Range range() const { return statistics_.range(); }
    std::int64_t voids() const { return statistics_.voids; }
    Box bounds() const;
    size_t bytes() const { return samples_.bytes() * (voids() > 0 ? 19 : 7) / 6; }

    /// Nothing over a void or beyond the edge.
    std::optional<double> heightAt(Point point) const;
    /// The same where there is ground, and a plausible height elsewhere: for drawing things on it.
    double heightNear(Point point) const;
    /// The distance to the first triangle that the ray meets, from either side.
    std::optional<double> hit(const Ray& ray) const;

private:
    GridShape shape_;
    Heights samples_;
    Heights surface_;
    Heights filled_;
    std::vector<HeightStatistics> perTile_;
    HeightStatistics statistics_;
    HeightPyramid pyramid_;
};

using SharedGround = std::shared_ptr<const Ground>;

} // namespace tilth
