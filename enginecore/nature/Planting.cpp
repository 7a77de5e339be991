#include "nature/Planting.h"

#include "base/Parallel.h"
#include "terrain/Sampling.h"
#include "terrain/Sculpt.h"
#include "terrain/Slope.h"

namespace tilth {
namespace {

/// Smooth, from 0 to 1, with waves about one unit wide.
double groveNoise(Point place, std::uint64_t seed) {
    const Point corner = glm::floor(place);
    const Point part = glm::smoothstep(0.0, 1.0, place - corner);
    const auto at = [&](int east, int north) {
        return Random(seed + scramble(std::int64_t(corner.x) + east) +
                      std::uint64_t(std::int64_t(corner.y) + north))
            .unit();
    };
    return glm::mix(glm::mix(at(0, 0), at(1, 0), part.x), glm::mix(at(0, 1), at(1, 1), part.x), part.y);
}

double groveChance(const Scatter& scatter, Point place) {
    if (scatter.clumping == 0)
        return 1;
    place = glm::dmat2(0.8, 0.6, -0.6, 0.8) * place / scatter.clumpSize;
    const double noise = 0.7 * groveNoise(place, scatter.seed) +
                         0.3 * groveNoise(Point(place.y, place.x) * 2.7, ~scatter.seed);
    return 1 - scatter.clumping * glm::smoothstep(0.42, 0.58, noise);
}

} // namespace

glm::mat4 Plant::transform() const {
    return glm::scale(glm::translate(glm::mat4(1), position) * glm::mat4_cast(rotation), glm::vec3(scale));
}

std::vector<Extent> OpenGround::tileExtents() const {
    constexpr int count = 16;
    const Extent all = grid.extent().grown(1e-6);
    const auto cornerAt = [&](int x, int y) { return all.min + all.size() * Point(x, y) / double(count); };
    std::vector<Extent> extents;
    for (int y = 0; y < count; ++y)
        for (int x = 0; x < count; ++x)
            extents.push_back({cornerAt(x, y), cornerAt(x + 1, y + 1)});
    return extents;
}

void OpenGround::summarise() {
    constexpr float faintest = 0.01f; // Bounds the time under a mask that is faint everywhere.
    for (size_t at = 0; at < masks.values().size(); ++at)
        if (const float chance = masks.values()[at] * room.values()[at]; chance > 0)
            share += std::max(chance, faintest) / double(masks.values().size());
    for (const Extent& extent : tileExtents()) {
        const Window window = grid.windowOver(extent);
        Hash hash = grid.hash();
        for (int y = window.row; y < window.endRow(); ++y)
            for (const Grid<float>* values : {&masks, &room})
                hash.add({reinterpret_cast<const char*>(&(*values)(window.column, y)),
                          window.columns * sizeof(float)});
        digests.push_back(hash.value());
    }
}

Result<Planting> Planting::of(const Scatter& scatter, std::vector<Form> forms, Site site,
                              const Planting* previous, const Job& job) {
    Planting planting;
    planting.scatter_ = scatter;
    planting.forms_ = std::move(forms);
    planting.site_ = std::move(site);
    const OpenGround& open = *planting.site_.open;

    constexpr double mostInRange = 1e6;
    double area = scatter.isPaintedOnly ? 0 : open.share * open.grid.width * open.grid.depth;
    for (const LayerRecipe& tile : planting.site_.paint)
        area += std::pow(PaintedTile::side * tile.settings.as<PaintedTile>()->cell, 2);
    const glm::dvec2 plot = scatter.plot();
    const double crowding = scatter.range > 0
                                ? 4 * scatter.range * scatter.range / mostInRange
                                : std::min(area, open.grid.width * open.grid.depth) / Scatter::mostPlaces;
    planting.thinning_ = std::max(
        {1.0, std::sqrt(crowding / (plot.x * plot.y)),
         std::max(open.grid.width, open.grid.depth) / (std::min(plot.x, plot.y) * Scatter::mostPlaces)});

    Hash settings =
        planting.site_.ground->shape().hash().add(Settings(scatter).digest()).add(planting.thinning_);
    for (const Form& form : planting.forms_)
        settings.add(form.hash().value());
    for (const size_t material : planting.site_.materials)
        settings.add(material);
    const std::vector<Extent> extents = open.tileExtents();
    planting.tiles_.resize(extents.size());
    TILTH_CHECK(parallelFor(int(extents.size()), job, [&](int index) {
        Tile tile = planting.emptyTile(index, extents[index], settings);
        if (previous && previous->tiles_[index]->key == tile.key) {
            planting.tiles_[index] = previous->tiles_[index];
            return;
        }
        if (scatter.range == 0)
            tile.plants = planting.grow(tile.extent);
        for (const Plant& plant : tile.plants)
            tile.origins.add(plant.position);
        planting.tiles_[index] = std::make_shared<const Tile>(std::move(tile));
    }));
    return planting;
}

Planting::Tile Planting::emptyTile(size_t index, const Extent& extent, Hash key) const {
    Tile tile{extent};
    const Ground& ground = *site_.ground;
    ground.samples().forTilesUnder(ground.shape().windowOver(extent).grown(2).within(ground.shape().whole()),
                                   [&](int under) {
                                       key.add(reinterpret_cast<std::uintptr_t>(
                                           tile.beneath.emplace_back(ground.samples().tile(under)).get()));
                                   });
    const GridShape& grid = site_.open->grid;
    const Extent sampled = grid.extentOf(grid.windowOver(extent));
    addPaintWithin(key.add(site_.open->digests[index]), site_.paint, sampled);
    key.add(site_.weights ? site_.weights->digestOf(sampled) : 0);
    for (const auto& other : site_.earlier)
        for (const auto& theirs : other->tiles_)
            if (theirs->extent.overlaps(extent.grown(scatter_.clearance)))
                key.add(theirs->key);
    tile.key = key.value();
    return tile;
}

size_t Planting::count() const {
    size_t all = 0;
    for (const auto& tile : tiles_)
        all += tile->plants.size();
    return all;
}

Grid<float> Planting::chancesOver(const Window& window) const {
    const OpenGround& open = *site_.open;
    Grid<float> chances(window.columns, window.rows);
    tilesPainter(site_.paint, open.grid)(window, chances);
    for (int y = 0; y < window.rows; ++y)
        for (int x = 0; x < window.columns; ++x) {
            const glm::ivec2 at(window.column + x, window.row + y);
            float rule = scatter_.isPaintedOnly ? 0 : std::max(0.0f, open.masks(at.x, at.y));
            if (site_.weights && rule > 0) {
                float suited = 0;
                for (const size_t material : site_.materials)
                    suited += site_.weights->shareAt(material, open.grid.pointAt(at.x, at.y));
                rule *= suited;
            }
            const float paint = std::clamp(chances(x, y), -1.0f, 1.0f);
            chances(x, y) = glm::mix(rule, float(paint > 0), std::abs(paint)) * open.room(at.x, at.y);
        }
    return chances;
}

Grid<float> Planting::densities() const {
    const GridShape& grid = site_.open->grid;
    const glm::dvec2 plot = scatter_.plot() * thinning_;
    Grid<float> all = chancesOver(grid.whole());
    forSamples(grid, grid.whole(), all, [&](float& chance, Point place) {
        chance = chance > 0
                     ? float(std::min<double>(chance * groveChance(scatter_, place), 1) / (plot.x * plot.y))
                     : 0;
    });
    return all;
}

std::vector<Plant> Planting::grow(const Extent& extent) const {
    std::vector<Plant> plants;
    growInto(plants, extent);
    clearOfEarlier(plants, extent);
    plants.shrink_to_fit();
    return plants;
}

void Planting::growInto(std::vector<Plant>& plants, const Extent& extent) const {
    const GridShape& grid = site_.open->grid;
    const Window window = grid.windowOver(extent);
    if (window.columns < 2 || window.rows < 2)
        return;
    const Grid<float> chances = chancesOver(window);
    if (std::ranges::max(chances.values()) <= 0)
        return;
    // Halving finds the few cells of a small wood on a wide terrain, so that it costs only its own places.
    const glm::dvec2 plot = scatter_.plot() * thinning_;
    if (const int axis = int(window.rows > window.columns);
        std::max(window.columns, window.rows) > 4 &&
        extent.size().x * extent.size().y > 20'000 * plot.x * plot.y &&
        std::ranges::min(chances.values()) <= 0) {
        std::array halves{extent, extent};
        halves[0].max[axis] = halves[1].min[axis] = extent.centre()[axis];
        for (const Extent& half : halves)
            growInto(plants, half);
        return;
    }

    const bool inRows = scatter_.pattern == Scatter::Pattern::Rows;
    const double turn = glm::radians(inRows ? scatter_.direction : 27);
    const glm::dmat2 toMap(Point(std::cos(turn), -std::sin(turn)) * plot.x,
                           Point(std::sin(turn), std::cos(turn)) * plot.y);
    const glm::dmat2 toPlots = glm::inverse(toMap);
    const double play = inRows ? 0 : 1 - scatter_.spacing / plot.x;
    const Point middle = toPlots * extent.centre();
    const Point reach =
        (glm::abs(toPlots[0]) * extent.size().x + glm::abs(toPlots[1]) * extent.size().y) / 2.0 + 1.0;
    const Extent near = extent.grown(play * plot.x + 1e-9);
    for (int row = int(middle.x - reach.x); row <= middle.x + reach.x; ++row)
        for (int along = int(middle.y - reach.y); along <= middle.y + reach.y; ++along) {
            if (!near.contains(toMap * Point(row, along)))
                continue;
            Random random(Hash().add(scatter_.seed).add(row).add(along).value());
            const Point place = toMap * (Point(row, along) +
                                         play * Point{random.between(-0.5, 0.5), random.between(-0.5, 0.5)});
            if (!extent.contains(place) || place.x == extent.max.x || place.y == extent.max.y)
                continue;
            const float chance = sampleBilinear(chances.values(), {window.columns, window.rows},
                                                grid.sampleAt(place) - glm::dvec2(window.column, window.row));
            if (random.unit() < chance * groveChance(scatter_, place))
                if (const auto height = site_.ground->heightAt(place))
                    plants.push_back(plantAt(place, *height, turn, random));
        }
}

Plant Planting::plantAt(Point place, double height, double turn, Random& random) const {
    const Ground& ground = *site_.ground;
    const glm::ivec2 sample = ground.shape().sampleAt(place) + 0.5;
    const glm::dvec3 normal =
        normalOf(scatter_.lean * gradientAt(ground.filled(), ground.shape(), sample.x, sample.y));
    const glm::dquat spin = glm::angleAxis(
        scatter_.pattern == Scatter::Pattern::Rows ? -turn : random.between(0, 2 * std::numbers::pi),
        glm::dvec3(0, 1, 0));
    const double grown = scatter_.size * (1 + scatter_.variation * random.between(-1, 1));
    const double shade = 1 - scatter_.variation * std::floor(4 * random.unit()) / 3;

    double pick = 0;
    for (const Form& form : forms_)
        pick += form.weight;
    pick *= random.unit();
    size_t number = 0;
    while (number + 1 < forms_.size() && pick >= forms_[number].weight)
        pick -= forms_[number++].weight;
    Colour tint = fromLinear(toLinear(scatter_.colour) * toLinear(forms_[number].colour) * float(shade));
    tint.alpha = std::uint8_t(number);
    return {toWorld(place, height), float(grown * forms_[number].size),
            glm::quat(glm::dquat({0, 1, 0}, toWorld(normal, normal.z)) * spin), tint};
}

void Planting::clearOfEarlier(std::vector<Plant>& plants, const Extent& extent) const {
    const double gap = scatter_.clearance;
    const Extent around = extent.grown(gap);
    std::vector<Point> taken;
    for (const auto& other : site_.earlier)
        for (const auto& tile : other->tiles_)
            for (const Plant& plant :
                 !plants.empty() && tile->extent.overlaps(around) ? tile->plants : std::span<const Plant>())
                if (around.contains(toMap(plant.position)))
                    taken.push_back(toMap(plant.position));
    const auto eastOf = [](Point point) { return point.x; };
    std::ranges::sort(taken, {}, eastOf);
    std::erase_if(plants, [&](const Plant& plant) {
        const Point place = toMap(plant.position);
        return std::any_of(std::ranges::lower_bound(taken, place.x - gap, {}, eastOf),
                           std::ranges::upper_bound(taken, place.x + gap, {}, eastOf),
                           [&](Point other) { return squaredLength(other - place) < gap * gap; });
    });
}

} // namespace tilth
