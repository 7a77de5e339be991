#pragma once

#include "base/Grid.h"
#include "terrain/GridShape.h"

namespace tilth {

/// The shallow-water equations on a staggered grid, by Stelling and Duinmeijer's scheme (2003), with
/// Manning's friction. Each sample is the middle of a cell. It gives the same bits at any thread count.
class ShallowWater {
public:
    struct Setting {
        double roughness = 0;
        bool hasWalls = false; ///< Otherwise water leaves over the edge and into voids.
        double rain = 0;       ///< Metres a second.
        Point source{};
        double inflow = 0; ///< Cubic metres a second.
    };

    /// `filled` has a plausible height where `bed` has a void.
    ShallowWater(const GridShape& shape, const Grid<float>& bed, const Grid<float>& filled,
                 const Grid<float>& depths, const Setting& given);

    Setting setting;

    /// As long as is stable, and at most `longest`. Gives the seconds that it took.
    double step(double longest);

    // Cubic metres since the start.
    double added() const { return added_; }
    double left() const { return left_; }
    double held() const { return volume() - startVolume_; }

    Grid<float> depths() const { return inner(depth_); }
    Grid<float> greatestDepths() const { return inner(deepest_); }
    /// Where it was deeper than a millimetre.
    Grid<float> greatestSpeeds() const {
        return inner(fastest_).map([](float squared) { return std::sqrt(squared); });
    }
    /// East and south.
    glm::vec2 velocityAt(int column, int row) const {
        return {now_.east(column + rim, row + rim), now_.south(column + rim, row + rim)};
    }

private:
    static constexpr int rim = 2; // One cell that drains, and one that the loops may read.

    /// Through the east and south sides of each cell.
    struct Motion {
        Grid<float> east;
        Grid<float> south;
        Grid<float> eastFlux; ///< Times the depth there.
        Grid<float> southFlux;
    };
    struct Drain {
        size_t cell;
        float depth; ///< That it is kept at.
    };

    Grid<float> inner(const Grid<float>& padded) const;
    double volume() const;
    void addRim(const Grid<float>& bed, const Grid<float>& filled, const Grid<float>& depths);
    double stableStep() const;
    void pour(double seconds);
    /// Calls `work(row)` for the rows that may be wet, and gives the greatest of what it gives.
    template <class Work>
    float overRows(Work work) const;

    GridShape shape_;
    Grid<float> bed_;
    Grid<float> depth_;
    Grid<float> carry_; // What rounding has kept from the depth, or a drizzle would be lost on a deep lake.
    Grid<float> deepest_;
    Grid<float> fastest_;
    Motion now_;
    Motion next_;
    std::vector<Drain> drains_;
    size_t groundCells_ = 0;
    int firstRow_;
    int lastRow_ = 0;
    float greatestDepth_ = 0;
    float greatestSpeed_ = 0;
    double startVolume_ = 0;
    double added_ = 0;
    double left_ = 0;
};

} // namespace tilth
