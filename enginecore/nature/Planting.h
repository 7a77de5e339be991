#pragma once

#include "base/Random.h"
#include "nature/MaterialCover.h"
#include "nature/Scatter.h"
#include "terrain/Ground.h"

#include <glm/gtc/quaternion.hpp>

namespace tilth {

/// One copy of a scatter's.
struct Plant {
    glm::vec3 position;
    float scale;
    glm::quat rotation;
    Colour tint; ///< Its alpha is the number of its form.

    size_t form() const { return tint.alpha; }
    glm::mat4 transform() const;
    bool operator==(const Plant&) const = default;
};

/// Where a scatter may grow, apart from paint and materials.
struct OpenGround {
    GridShape grid;
    Grid<float> masks;
    Grid<float> room; ///< What splines and water leave.
    // These follow from summarise().
    std::vector<std::uint64_t> digests; ///< Of each tile.
    double share = 0;                   ///< Of all places, that have to be looked at.

    void summarise();
    /// A terrain has up to 16 x 16.
    std::vector<Extent> tileExtents() const;
    size_t bytes() const { return 2 * masks.bytes(); }
};

/// The copies of one scatter, in tiles. A new version shares each tile whose ground, chances and paint are
/// the same.
class Planting {
public:
    static constexpr size_t mostForms = 64;

    /// A variant of a species.
    struct Form {
        double weight = 1;
        double size = 1;
        Colour colour{255, 255, 255};

        Hash hash() const { return Hash().add(weight).add(size).add(formatColour(colour)); }
    };
    struct Site {
        SharedGround ground;
        std::shared_ptr<const OpenGround> open;
        std::vector<LayerRecipe> paint;
        std::shared_ptr<const MaterialWeights> weights; ///< Null if it grows on any material.
        std::vector<size_t> materials;
        std::vector<std::shared_ptr<const Planting>> earlier; ///< From which it keeps its clearance.
    };
    struct Tile {
        Extent extent;
        std::uint64_t key = 0;
        std::vector<Heights::Tile> beneath; ///< Their addresses are in the key.
        std::vector<Plant> plants;          ///< None for a scatter with a range; see grow().
        Box origins;
    };

    static Result<Planting> of(const Scatter& scatter, std::vector<Form> forms, Site site,
                               const Planting* previous, const Job& job);

    const Scatter& scatter() const { return scatter_; }
    const std::vector<Form>& forms() const { return forms_; }
    const std::vector<std::shared_ptr<const Tile>>& tiles() const { return tiles_; }
    /// Those from the extent's least corner up to, but without, its greatest.
    std::vector<Plant> grow(const Extent& extent) const;
    size_t count() const;
    /// Copies to expect on a square metre, with a sample for each of its masks'.
    Grid<float> densities() const;
    /// How many times wider than asked the pattern is, to stay within Scatter::mostPlaces.
    double thinning() const { return thinning_; }
    size_t bytes() const { return count() * sizeof(Plant); }

private:
    Grid<float> chancesOver(const Window& window) const;
    void growInto(std::vector<Plant>& plants, const Extent& extent) const;
    Plant plantAt(Point place, double height, double turn, Random& random) const;
    void clearOfEarlier(std::vector<Plant>& plants, const Extent& extent) const;
    Tile emptyTile(size_t index, const Extent& extent, Hash key) const;

    Scatter scatter_;
    std::vector<Form> forms_;
    Site site_;
    double thinning_ = 1;
    std::vector<std::shared_ptr<const Tile>> tiles_;
};

} // namespace tilth
