#pragma once

#include "nature/GroundMaterial.h"
#include "nature/GroundTexture.h"
#include "terrain/Layer.h"

namespace tilth {

/// How much of each material lies on the ground, in tiles that versions share. What the weights leave of 255
/// shows the colour bands.
class MaterialWeights {
public:
    static constexpr int tileSide = 64;
    static constexpr int mostCellsToShow = 2048;

    /// One thing that lays a material.
    struct Coating {
        size_t material = 0;
        std::shared_ptr<const Grid<float>> rule; ///< Over the whole ground; null for none of it.
        std::uint64_t ruleDigest = 0;
        float opacity = 1;
        std::vector<LayerRecipe> paint;
        bool isRoad = false;

        Hash hash() const;
    };
    struct Tile {
        std::uint64_t key;
        Window window;
        std::vector<Grid<glm::u8vec4>> groups; ///< Four materials in each.
    };

    static Result<MaterialWeights> of(const GridShape& shape, size_t materials,
                                      const std::vector<Coating>& coatings, const MaterialWeights* previous,
                                      const Job& job);

    const GridShape& shape() const { return shape_; }
    size_t groups() const { return (materials_ + 3) / 4; }
    const Grid<std::shared_ptr<const Tile>>& tiles() const { return tiles_; }
    std::uint8_t at(size_t material, int column, int row) const {
        return tiles_(column / tileSide, row / tileSide)
            ->groups[material / 4](column % tileSide, row % tileSide)[int(material % 4)];
    }
    /// From 0 to 1, and bilinear.
    float shareAt(size_t material, Point point) const;
    /// It changes if any weight within the extent does.
    std::uint64_t digestOf(const Extent& extent) const;
    size_t bytes() const { return 4 * groups() * shape_.columns * shape_.rows; }

private:
    GridShape shape_;
    size_t materials_ = 0;
    Grid<std::shared_ptr<const Tile>> tiles_;
};

/// The materials on the ground.
struct MaterialCover {
    struct Entry {
        std::string name;
        GroundMaterial settings;
        SharedGroundTexture texture;
    };
    std::vector<Entry> materials;
    std::shared_ptr<const MaterialWeights> weights; ///< Null if there are none.

    /// As it looks from afar, over this colour of the bands. Both are in linear light.
    glm::vec3 colourAt(Point point, glm::vec3 beneath) const;
};

/// Adds to a digest those of the painted tiles that reach the extent. False if none does.
bool addPaintWithin(Hash& hash, const std::vector<LayerRecipe>& paint, const Extent& extent);

} // namespace tilth
