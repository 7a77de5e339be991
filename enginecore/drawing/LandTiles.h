#pragma once

#include "render/Objects.h"
#include "terrain/ColourBands.h"
#include "terrain/EndlessLand.h"

#include <mutex>

namespace tilth {

/// The endless land round an eye, as meshes that grow coarser with distance. It keeps only those that it gave
/// last.
class LandTiles {
public:
    LandTiles(EndlessLand land, ColourRamp ramp) : land_(std::move(land)), ramp_(std::move(ramp)) {}

    const EndlessLand& land() const { return land_; }
    /// Any thread may ask.
    std::shared_ptr<const Objects> around(glm::dvec3 eye) const;

private:
    /// At level 0 a tile is as large as the terrain, which is tile 0, 0.
    struct Tile {
        int level;
        int column;
        int row;
        auto operator<=>(const Tile&) const = default;
    };
    struct Kept {
        std::mutex turn;
        std::map<Tile, Object> tiles;
        std::shared_ptr<const Objects> all;
    };

    void choose(Tile tile, glm::dvec3 eye, std::vector<Tile>& chosen) const;
    Object meshOf(Tile tile) const;

    EndlessLand land_;
    ColourRamp ramp_;
    std::shared_ptr<Kept> kept_ = std::make_shared<Kept>();
};

} // namespace tilth
