#pragma once

#include "base/TiledGrid.h"
#include "terrain/HeightStatistics.h"

namespace tilth {

/// A min/max quadtree over a grid's cells. A block at level L is 2^L cells a side, and its span includes the
/// samples on all its edges. Copies share what an update does not touch.
class HeightPyramid {
public:
    static constexpr int finestLevel = 2;

    HeightPyramid() = default;
    explicit HeightPyramid(const TiledGrid<float>& heights);
    /// After the samples in a window have changed.
    void update(const TiledGrid<float>& heights, const Window& changed);

    /// The level at which one block covers everything.
    int topLevel() const { return finestLevel + int(levels_.size()) - 1; }
    /// Levels above the top are the same as the top.
    const TiledGrid<HeightSpan>& blocks(int level) const {
        return levels_[std::min(level, topLevel()) - finestLevel];
    }

private:
    std::vector<TiledGrid<HeightSpan>> levels_;
};

} // namespace tilth
