#pragma once

#include "base/ResultCache.h"
#include "terrain/ClassicErosion.h"
#include "terrain/Drainage.h"
#include "terrain/Mask.h"
#include "terrain/Terrain.h"

#include <map>

namespace tilth {

/// Evaluates a recipe's layers on any grid. Each layer keeps its last tiles in the cache, with a digest of
/// all that went into each, so an edit repaints only the tiles that it reaches. A `level` is a number of
/// layers from the bottom; top() also counts the terrain's limits. One thread at a time may use it.
class LayerStack {
public:
    LayerStack(TerrainRecipe recipe, ResultCache& cache);

    /// How often a layer has been painted into this cache, wholly or in part.
    static int layersPaintedWith(ResultCache& cache) { return cache.countOf(typeid(Painted)); }

    const TerrainRecipe& recipe() const { return recipe_; }
    size_t top() const { return recipe_.layers.size() + 1; }
    std::uint64_t digest(size_t level, const GridShape& shape) const;

    Result<Heights> heights(size_t level, const GridShape& shape, const Job& job);
    /// Paints any window of the top level, and works out little more than that window. It outlives the stack.
    Result<Painter> painter(const GridShape& shape, const Job& job);
    /// What the highest layer of its kind within `level` left, in metres: wear, deposit, ice or snow. Empty
    /// if there is no such layer.
    Result<Painter> residue(Mask::Type type, size_t level, const GridShape& shape, const Job& job);
    /// What heights() would have to paint, in samples of plain noise.
    double work(const GridShape& shape);
    Result<std::shared_ptr<const Drainage>> drainage(size_t level, const GridShape& shape, const Job& job);
    /// Of the highest erosion layer within `level`, on a grid no finer than `shape`. Null if there is none.
    Result<std::shared_ptr<const ErosionMaps>> erosion(size_t level, const GridShape& shape, const Job& job);

    /// Works something out once for a layer, from the ground beneath it on `grid`. `make` takes that ground,
    /// and may depend on nothing else but `effect`, a digest of its settings.
    template <class T, class Make>
    Result<std::shared_ptr<const T>> surveyed(const LayerInput& layer, const GridShape& grid,
                                              std::uint64_t effect, Make make) {
        return remembered<T>(Hash().add(digest(layer.level, grid)).add(effect).value(), [&]() -> Result<T> {
            TILTH_TRY(const Heights ground, heights(layer.level, grid, layer.job.silent()));
            return make(ground.read(grid.whole()));
        });
    }

private:
    using TileKeys = std::vector<std::uint64_t>;
    struct Painted {
        Heights heights;
        TileKeys keys;
    };
    /// By level.
    std::vector<TileKeys> tileKeys(size_t level, const GridShape& shape) const;
    Result<Heights> paint(size_t level, const GridShape& shape, const Heights& beneath, const TileKeys& keys,
                          const Job& job);

    Result<HeightSource> source(size_t level, const GridShape& shape, const Job& job);
    Result<HeightSource> lazySource(size_t level, const Job& job);
    /// For the layer above `level`, or for a group, from the ground beneath all that it holds.
    Result<LayerInput> inputFor(size_t level, const GridShape& shape, HeightSource beneath, const Job& job);
    /// The level just above the highest layer of a kind within `level`, or 0.
    size_t highest(const Kind& kind, size_t level) const;

    /// Holds on to the result too, since the cache may be too small for what is asked for again and again.
    template <class T, class Make>
    Result<std::shared_ptr<const T>> remembered(std::uint64_t key, Make make) {
        if (!held_.contains(key)) {
            TILTH_TRY(const auto made, cache_.obtain<T>(key, make));
            held_[key] = made;
        }
        return std::static_pointer_cast<const T>(held_[key]);
    }

    TerrainRecipe recipe_;
    ResultCache& cache_;
    std::vector<std::uint64_t> digests_; // By level.
    std::map<std::uint64_t, std::shared_ptr<const void>> held_;
    std::optional<GridShape> lazyShape_; // The grid that painter() was asked for.
    std::map<size_t, HeightSource> lazySources_;
};

} // namespace tilth
