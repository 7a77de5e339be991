#include "terrain/LayerStack.h"

#include "base/Parallel.h"
#include "terrain/Erosion.h"
#include "terrain/Glacier.h"
#include "terrain/Sculpt.h"
#include "terrain/Snow.h"

#include <cstring>

namespace tilth {

namespace {

std::uint64_t slotOf(size_t level, const GridShape& shape) {
    return shape.hash().add("layer").add(level).value();
}

/// Of painted tiles, only those that reach the window count.
void addWithin(Hash& hash, const LayerRecipe& recipe, const Extent& extent) {
    for (const LayerRecipe& part : recipe.parts)
        if (const auto* tile = part.settings.as<PaintedTile>(); !tile)
            addWithin(hash.add(part.settings.digest()), part, extent);
        else if (tile->data && tile->reach().overlaps(extent))
            hash.add(tile->data->name)
                .add(tile->west)
                .add(tile->north)
                .add(tile->cell)
                .add(tile->column)
                .add(tile->row);
}

HeightSource sourceOf(Heights heights) {
    return [heights = std::move(heights)](const Window& window) { return heights.read(window); };
}

/// Keeps the last tiles, for a source that is asked for windows which overlap.
HeightSource withMemory(HeightSource source, const GridShape& shape) {
    constexpr size_t budget = 64 << 20;
    return [source = std::move(source), tiling = Heights(shape.columns, shape.rows),
            cache = std::make_shared<ResultCache>(budget)](const Window& window) {
        Grid<float> values(window.columns, window.rows);
        tiling.forTilesUnder(window, [&](int index) {
            const Window own = tiling.tileWindow(index);
            const Window part = own.within(window);
            values.paste(**cache->obtain<Grid<float>>(index, [&] { return source(own); }),
                         {part.column - own.column, part.row - own.row, part.columns, part.rows},
                         part.column - window.column, part.row - window.row);
        });
        return values;
    };
}

bool haveSameBytes(const Grid<float>& a, const Grid<float>& b) {
    return std::memcmp(a.values().data(), b.values().data(), a.values().size_bytes()) == 0;
}

} // namespace

LayerStack::LayerStack(TerrainRecipe recipe, ResultCache& cache) : recipe_(std::move(recipe)), cache_(cache) {
    Hash hash = recipe_.terrain.shape().hash();
    digests_.push_back(hash.value());
    for (const LayerRecipe& layer : recipe_.layers)
        digests_.push_back(hash.add(layer.digest()).value());
    digests_.push_back(hash.add(recipe_.terrain.minHeight).add(recipe_.terrain.maxHeight).value());
}

std::uint64_t LayerStack::digest(size_t level, const GridShape& shape) const {
    return shape.hash().add(digests_[level]).value();
}

std::vector<LayerStack::TileKeys> LayerStack::tileKeys(size_t level, const GridShape& shape) const {
    const Heights tiling(shape.columns, shape.rows);
    std::vector<TileKeys> keys(level + 1, TileKeys(tiling.tileCount()));
    for (size_t above = 1; above <= level; ++above) {
        const LayerRecipe* layer = above < top() ? &recipe_.layers[above - 1] : nullptr;
        const std::uint64_t own = !layer                ? Settings(recipe_.terrain).digest()
                                  : looksAround(*layer) ? digests_[above]
                                                        : layer->settings.digest();
        for (int tile = 0; tile < tiling.tileCount(); ++tile) {
            Hash hash = Hash().add(keys[above - 1][tile]).add(own);
            if (layer)
                addWithin(hash, *layer, shape.extentOf(tiling.tileWindow(tile)));
            keys[above][tile] = hash.value();
        }
    }
    return keys;
}

Result<Heights> LayerStack::heights(size_t level, const GridShape& shape, const Job& job) {
    const std::vector<TileKeys> keys = tileKeys(level, shape);
    Heights result(shape.columns, shape.rows);
    size_t ready = level;
    for (; ready > 0; --ready)
        if (const auto last = cache_.find<Painted>(slotOf(ready, shape)); last && last->keys == keys[ready]) {
            result = last->heights;
            break;
        }
    if (ready == 0 && (level == 0 || recipe_.layers.empty() || looksAround(recipe_.layers.front())))
        for (int tile = 0; tile < result.tileCount(); ++tile)
            result.setTile(tile, Grid<float>(result.tileWindow(tile).columns, result.tileWindow(tile).rows));

    std::vector<double> costs{0};
    for (size_t above = ready + 1; above <= level; ++above)
        costs.push_back(
            costs.back() +
            (above < top() ? findLayerKind(recipe_.layers[above - 1].settings.kind())->traits.cost : 0.2));
    for (size_t step = 1; step < costs.size(); ++step) {
        TILTH_TRY(result, paint(ready + step, shape, result, keys[ready + step],
                                job.part(costs[step - 1] / costs.back(), costs[step] / costs.back())));
    }
    return result;
}

/// The tiles of `beneath` are null under the first layer.
Result<Heights> LayerStack::paint(size_t level, const GridShape& shape, const Heights& beneath,
                                  const TileKeys& keys, const Job& job) {
    Painter painter = recipe_.terrain.limiter();
    if (level < top()) {
        TILTH_TRY(const LayerInput input, inputFor(level - 1, shape, sourceOf(beneath), job.part(0, 0.3)));
        TILTH_TRY(painter, layerPainter(input));
    }
    const auto last = cache_.find<Painted>(slotOf(level, shape));
    Heights painted = beneath;
    TILTH_CHECK(parallelFor(painted.tileCount(), job.part(0.3, 1), [&](int index) {
        if (last && last->keys[index] == keys[index]) {
            painted.shareTile(index, last->heights);
        } else if (level < top() || recipe_.terrain.cuts(*beneath.tile(index))) {
            const Window window = painted.tileWindow(index);
            Grid<float> tile =
                beneath.tile(index) ? *beneath.tile(index) : Grid<float>(window.columns, window.rows);
            painter(window, tile);
            if (!beneath.tile(index) || !haveSameBytes(tile, *beneath.tile(index)))
                painted.setTile(index, std::move(tile));
        }
    }));
    size_t ownBytes = 0;
    for (int index = 0; index < painted.tileCount(); ++index)
        if (painted.tile(index) != beneath.tile(index))
            ownBytes += painted.tile(index)->values().size_bytes();
    cache_.keep(slotOf(level, shape), std::make_shared<const Painted>(Painted{painted, keys}), ownBytes,
                typeid(Painted));
    return painted;
}

Result<LayerInput> LayerStack::inputFor(size_t level, const GridShape& shape, HeightSource beneath,
                                        const Job& job) {
    const LayerRecipe& layer = recipe_.layers[level];
    if (layer.span > 0) {
        TILTH_TRY(beneath, source(level - layer.span, shape, job.silent()));
    }
    return LayerInput{shape, layer, this, level - layer.span, std::move(beneath), job};
}

Result<HeightSource> LayerStack::source(size_t level, const GridShape& shape, const Job& job) {
    if (shape != lazyShape_) {
        TILTH_TRY(Heights whole, heights(level, shape, job));
        return sourceOf(std::move(whole));
    }
    if (!lazySources_.contains(level)) {
        TILTH_TRY(HeightSource made, lazySource(level, job));
        lazySources_[level] = withMemory(std::move(made), shape);
    }
    return lazySources_[level];
}

Result<HeightSource> LayerStack::lazySource(size_t level, const Job& job) {
    const GridShape shape = *lazyShape_;
    if (level == 0)
        return HeightSource([](const Window& window) { return Grid<float>(window.columns, window.rows); });
    if (const auto last = cache_.find<Painted>(slotOf(level, shape));
        last && last->keys == tileKeys(level, shape).back())
        return sourceOf(last->heights);

    const LayerRecipe& layer = recipe_.layers[level - 1];
    HeightSource beneath;
    Painter paint;
    if (const auto* erosion = layer.settings.as<ErosionLayer>(); erosion && erosion->isClassic()) {
        // Its valleys belong to the terrain's own samples.
        const GridShape own = recipe_.terrain.shape();
        lazyShape_.reset();
        const Result<Heights> whole = heights(level, own, job);
        lazyShape_ = shape;
        if (!whole)
            return whole.error();
        paint = resamplingPainter(std::make_shared<const Grid<float>>(whole->read(own.whole())), own, shape);
        TILTH_TRY(beneath, lazySource(0, job));
    } else {
        const bool isReadAgain = looksAround(layer) || lazySources_.contains(level - 1);
        TILTH_TRY(beneath, isReadAgain ? source(level - 1, shape, job) : lazySource(level - 1, job));
        TILTH_TRY(const LayerInput input, inputFor(level - 1, shape, beneath, job.silent()));
        TILTH_TRY(paint, layerPainter(input));
    }
    return HeightSource([beneath, paint](const Window& window) {
        Grid<float> heights = beneath(window);
        paint(window, heights);
        return heights;
    });
}

Result<Painter> LayerStack::painter(const GridShape& shape, const Job& job) {
    lazyShape_ = shape;
    lazySources_.clear();
    TILTH_TRY(const HeightSource layers, lazySource(top() - 1, job));
    return Painter([layers, limit = recipe_.terrain.limiter()](const Window& window, Grid<float>& heights) {
        limit(window, heights = layers(window));
    });
}

size_t LayerStack::highest(const Kind& kind, size_t level) const {
    level = std::min(level, top() - 1);
    while (level > 0 && &recipe_.layers[level - 1].settings.kind() != &kind)
        --level;
    return level;
}

Result<Painter> LayerStack::residue(Mask::Type type, size_t level, const GridShape& shape, const Job& job) {
    level = highest(type == Mask::Type::Snow  ? SnowLayer::kind()
                    : type == Mask::Type::Ice ? GlacierLayer::kind()
                                              : ErosionLayer::kind(),
                    level);
    if (level == 0)
        return Painter();
    const LayerRecipe& layer = recipe_.layers[level - 1];
    const auto* eroding = layer.settings.as<ErosionLayer>();
    if (eroding && eroding->isClassic()) {
        TILTH_TRY(const auto maps, erosion(level, shape, job));
        return resamplingPainter({maps, type == Mask::Type::Wear ? &maps->wear : &maps->deposit}, maps->shape,
                                 shape);
    }
    TILTH_TRY(const HeightSource beneath, source(level - 1, shape, job.silent()));
    const LayerInput input{shape, layer, this, level - 1, beneath, job};
    TILTH_TRY(const Painter measure, eroding ? eroding->depthPainter(input, type == Mask::Type::Wear)
                                     : type == Mask::Type::Snow
                                         ? layer.settings.as<SnowLayer>()->depthPainter(input)
                                         : layer.settings.as<GlacierLayer>()->depthPainter(input));
    return Painter([beneath, measure](const Window& window, Grid<float>& out) {
        measure(window, out = beneath(window));
    });
}

double LayerStack::work(const GridShape& shape) {
    const std::vector<TileKeys> keys = tileKeys(top(), shape);
    double total = 0;
    for (size_t level = top() - 1; level > 0; --level) {
        const auto last = cache_.find<Painted>(slotOf(level, shape));
        if (last && last->keys == keys[level])
            break;
        for (size_t tile = 0; tile < keys[level].size(); ++tile)
            if (!last || last->keys[tile] != keys[level][tile])
                total += findLayerKind(recipe_.layers[level - 1].settings.kind())->traits.cost;
    }
    return total * shape.columns * shape.rows / double(keys[0].size());
}

Result<std::shared_ptr<const Drainage>> LayerStack::drainage(size_t level, const GridShape& shape,
                                                             const Job& job) {
    return remembered<Drainage>(Hash().add("drainage").add(digest(level, shape)).value(),
                                [&]() -> Result<Drainage> {
                                    TILTH_TRY(const Heights ground, heights(level, shape, job.part(0, 0.5)));
                                    return Drainage::of(ground.read(shape.whole()), shape, job.part(0.5, 1));
                                });
}

Result<std::shared_ptr<const ErosionMaps>> LayerStack::erosion(size_t level, const GridShape& shape,
                                                               const Job& job) {
    level = highest(ErosionLayer::kind(), level);
    std::shared_ptr<const ErosionMaps> maps;
    if (level == 0)
        return maps;

    const ErosionLayer& layer = *recipe_.layers[level - 1].settings.as<ErosionLayer>();
    if (!layer.isClassic())
        return remembered<ErosionMaps>(
            Hash().add("moved").add(digest(level, shape)).value(), [&]() -> Result<ErosionMaps> {
                ErosionMaps moved{shape};
                for (const auto& [type, depths] :
                     {std::pair(Mask::Type::Wear, &moved.wear), {Mask::Type::Deposit, &moved.deposit}}) {
                    TILTH_TRY(const Painter measure, residue(type, level, shape, job.silent()));
                    TILTH_TRY(*depths, paintWindow(measure, shape.whole(), job));
                }
                return moved;
            });
    ErosionLayer effect = layer;
    effect.blending = {}; // So that changing it erodes nothing again.
    for (const GridShape& grid : erosionGrids(recipe_.terrain.shape(), shape)) {
        const double share = double(grid.columns) * grid.rows /
                             std::max(double(shape.columns) * shape.rows, 1.0 * grid.columns * grid.rows);
        TILTH_TRY(maps, remembered<ErosionMaps>(
                            Hash().add(digest(level - 1, grid)).add(Settings(effect).digest()).value(),
                            [&]() -> Result<ErosionMaps> {
                                TILTH_TRY(const Heights ground, heights(level - 1, grid, job.silent()));
                                return erode(layer, ground.read(grid.whole()), grid, maps.get(),
                                             job.part(share / 4, share));
                            }));
    }
    return maps;
}

} // namespace tilth
