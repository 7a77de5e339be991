#pragma once

#include "terrain/water/Lake.h"

namespace tilth {

/// A straight piece of a stream, from its upper end to its lower. Metres.
struct Reach {
    std::array<Point, 2> ends;
    std::array<float, 2> levels; ///< Of the water's surface.
    float half;                  ///< Of the width.
    float depth;

    /// No stream is so narrow that it slips between samples.
    double halfOn(const GridShape& shape) const {
        return std::max<double>(half, 0.75 * std::max(shape.cellWidth(), shape.cellDepth()));
    }
};

/// The reach in whose channel a sample lies furthest.
struct Channel {
    const Reach* reach = nullptr; ///< Null outside them all.
    float across = 1;             ///< From 0 in the middle to 1 at the bank.
    float level = 0;
};
Grid<Channel> channelsIn(const std::vector<Reach>& reaches, const GridShape& shape, const Window& window);

struct Streams {
    std::vector<Reach> reaches;
    GridShape survey;
    Grid<float> stillLevels; ///< On the survey: that of the sea, or of a lake there or next to there.

    /// Cuts beds, and raises any bank that would not hold the water.
    void cutInto(const GridShape& shape, const Window& window, Grid<float>& heights) const;
    size_t bytes() const { return reaches.size() * sizeof(Reach) + stillLevels.bytes(); }
};

/// It stands in the scene, and is applied after all layers so that none can spoil its banks. The parts of its
/// recipe are the scene's sea and lakes.
struct Rivers {
    double minArea = 10;
    double width = 8;
    double depth = 0.8;
    Blending blending{Blending::Mode::Replace};

    static constexpr LayerKind::Traits traits{
        .filters = true, .looksAround = true, .cost = 30, .followsScene = true};
    static const Kind& kind();
    /// The same whatever the grid of `input`.
    Result<std::shared_ptr<const Streams>> streams(const LayerInput& input) const;
    Result<Painter> painter(const LayerInput& input) const;
};

} // namespace tilth
