#include "nature/MaterialCover.h"

#include "base/Parallel.h"
#include "terrain/Sculpt.h"
#include <ranges>

namespace tilth {
namespace {

using Coating = MaterialWeights::Coating;

/// The rule's values on a window of another grid. A void counts as 0.
Grid<float> ruleOver(const Coating& coating, const GridShape& shape, const Window& window) {
    Grid<float> values(window.columns, window.rows);
    if (!coating.rule)
        return values;
    const Grid<float>& rule = *coating.rule;
    const glm::dvec2 scale =
        glm::dvec2(rule.columns() - 1, rule.rows() - 1) / glm::dvec2(shape.columns - 1, shape.rows - 1);
    std::vector<float> line(rule.columns() + 1);
    for (int y = 0; y < window.rows; ++y) {
        const double row = (window.row + y) * scale.y;
        for (int x = int(window.column * scale.x); x <= int((window.endColumn() - 1) * scale.x) + 1; ++x)
            line[x] =
                glm::mix(rule.clamped(x, int(row)), rule.clamped(x, int(row) + 1), float(row - int(row)));
        for (int x = 0; x < window.columns; ++x) {
            const double column = (window.column + x) * scale.x;
            values(x, y) = std::max(0.0f, coating.opacity * glm::mix(line[int(column)], line[int(column) + 1],
                                                                     float(column - int(column))));
        }
    }
    return values;
}

/// Rounds the running sum, so that the bytes add up to just what the shares do.
std::vector<Grid<glm::u8vec4>> asBytes(const std::vector<Grid<float>>& shares, const Window& window) {
    std::vector groups((shares.size() + 3) / 4,
                       Grid<glm::u8vec4>(window.columns, window.rows, glm::u8vec4(0)));
    std::vector sums(size_t(window.columns) * window.rows, 0.5f);
    for (size_t material = 0; material < shares.size(); ++material)
        for (size_t at = 0; at < sums.size(); ++at) {
            const int before = int(sums[at]);
            sums[at] += 255 * shares[material].values()[at];
            groups[material / 4].values()[at][int(material % 4)] = std::uint8_t(int(sums[at]) - before);
        }
    return groups;
}

std::vector<Grid<glm::u8vec4>> weighTile(const GridShape& shape, const Window& window, size_t materials,
                                         const std::vector<Coating>& coatings) {
    std::vector<std::pair<size_t, Grid<float>>> rules;
    std::vector<std::pair<size_t, Grid<float>>> paints;
    std::vector<std::pair<size_t, Grid<float>>> roads;
    for (const Coating& coating : coatings) {
        Grid<float> rule = ruleOver(coating, shape, window);
        if (Hash unused; addPaintWithin(unused, coating.paint, shape.extentOf(window))) {
            Grid<float>& paint =
                paints.emplace_back(coating.material, Grid<float>(window.columns, window.rows)).second;
            tilesPainter(coating.paint, shape)(window, paint);
            std::ranges::transform(
                rule.values(), paint.values(), rule.values().begin(),
                [](float share, float painted) { return share * (1 + std::min(painted, 0.0f)); });
        }
        (coating.isRoad ? roads : rules).emplace_back(coating.material, std::move(rule));
    }
    // From the top down, each takes its share of what is left.
    std::vector shares(materials, Grid<float>(window.columns, window.rows));
    std::vector left(size_t(window.columns) * window.rows, 1.0f);
    for (const auto* coats : {&roads, &paints, &rules})
        for (const auto& [material, cover] : *coats | std::views::reverse)
            for (size_t at = 0; at < left.size(); ++at) {
                const float taken = left[at] * std::clamp(cover.values()[at], 0.0f, 1.0f);
                shares[material].values()[at] += taken;
                left[at] -= taken;
            }
    return asBytes(shares, window);
}

Hash ruleHashOf(const Coating& coating) {
    return Hash().add(coating.material).add(coating.ruleDigest).add(coating.opacity).add(coating.isRoad);
}

} // namespace

bool addPaintWithin(Hash& hash, const std::vector<LayerRecipe>& paint, const Extent& extent) {
    bool reaches = false;
    for (const LayerRecipe& part : paint)
        if (const auto* tile = part.settings.as<PaintedTile>();
            tile->data && tile->reach().overlaps(extent)) {
            hash.add(part.settings.digest());
            reaches = true;
        }
    return reaches;
}

Hash MaterialWeights::Coating::hash() const {
    Hash all = ruleHashOf(*this);
    addPaintWithin(all, paint, {Point(-INFINITY), Point(INFINITY)});
    return all;
}

Result<MaterialWeights> MaterialWeights::of(const GridShape& shape, size_t materials,
                                            const std::vector<Coating>& coatings,
                                            const MaterialWeights* previous, const Job& job) {
    MaterialWeights weights;
    weights.shape_ = shape;
    weights.materials_ = materials;
    weights.tiles_ = {(shape.columns + tileSide - 1) / tileSide, (shape.rows + tileSide - 1) / tileSide};
    Hash rules = shape.hash().add(materials);
    for (const Coating& coating : coatings)
        rules.add(ruleHashOf(coating).value());

    Grid<Hash> keys(weights.tiles_.columns(), weights.tiles_.rows(), rules);
    for (const Coating& coating : coatings)
        for (const LayerRecipe& part : coating.paint) {
            const std::uint64_t digest = Hash().add(coating.material).add(part.settings.digest()).value();
            const Window reach = shape.windowOver(part.settings.as<PaintedTile>()->reach());
            for (int y = reach.row / tileSide; y * tileSide < reach.endRow(); ++y)
                for (int x = reach.column / tileSide; x * tileSide < reach.endColumn(); ++x)
                    keys(x, y).add(digest);
        }
    std::vector<glm::ivec2> stale;
    for (int y = 0; y < keys.rows(); ++y)
        for (int x = 0; x < keys.columns(); ++x)
            if (previous && previous->shape_ == shape && previous->tiles_(x, y)->key == keys(x, y).value())
                weights.tiles_(x, y) = previous->tiles_(x, y);
            else
                stale.emplace_back(x, y);
    TILTH_CHECK(parallelFor(int(stale.size()), job, [&](int index) {
        const glm::ivec2 at = stale[index];
        const Window window =
            Window{at.x * tileSide, at.y * tileSide, tileSide, tileSide}.within(shape.whole());
        weights.tiles_(at.x, at.y) = std::make_shared<const Tile>(
            Tile{keys(at.x, at.y).value(), window, weighTile(shape, window, materials, coatings)});
    }));
    return weights;
}

float MaterialWeights::shareAt(size_t material, Point point) const {
    const glm::dvec2 last(shape_.columns - 1, shape_.rows - 1);
    const glm::dvec2 place = glm::clamp(shape_.sampleAt(point), glm::dvec2(0), last);
    const glm::ivec2 cell = glm::min(glm::floor(place), last - 1.0);
    const glm::vec2 part = place - glm::dvec2(cell);
    const auto along = [&](int row) {
        return glm::mix(float(at(material, cell.x, row)), float(at(material, cell.x + 1, row)), part.x);
    };
    return glm::mix(along(cell.y), along(cell.y + 1), part.y) / 255;
}

std::uint64_t MaterialWeights::digestOf(const Extent& extent) const {
    const Window window = shape_.windowOver(extent);
    Hash hash;
    for (int y = window.row / tileSide; y * tileSide < window.endRow(); ++y)
        for (int x = window.column / tileSide; x * tileSide < window.endColumn(); ++x)
            hash.add(tiles_(x, y)->key);
    return hash.value();
}

glm::vec3 MaterialCover::colourAt(Point point, glm::vec3 beneath) const {
    glm::vec3 colour = beneath;
    for (size_t index = 0; index < materials.size(); ++index)
        if (const float share = weights->shareAt(index, point); share > 0) {
            const GroundMaterial& look = materials[index].settings;
            colour += share * (glm::mix(materials[index].texture->mean, beneath, float(look.recolour)) *
                                   toLinear(look.colour) -
                               beneath);
        }
    return colour;
}

} // namespace tilth
