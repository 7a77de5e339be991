#include "drawing/Thumbnails.h"

#include "project/TerrainQueries.h"
#include "terrain/LayerStack.h"

namespace tilth {
namespace {

Image inGreys(const Grid<float>& values, Range range) {
    return values.map([&](float value) {
        if (std::isnan(value))
            return Colour{0, 0, 0, 0};
        const auto grey = std::uint8_t(20 + 225 * (value - range.min) / range.span());
        return Colour{grey, grey, grey};
    });
}

Image whereItLies(const MaterialCover& cover, size_t material, const GridShape& grid) {
    const MaterialCover::Entry& entry = cover.materials[material];
    // Its hue, but bright enough to be seen on black.
    glm::vec3 own = entry.texture->mean * toLinear(entry.settings.colour) + 0.01f;
    own *= 0.7f / std::max({own.r, own.g, own.b});
    Grid<float> shares(grid.columns, grid.rows);
    forSamples(grid, grid.whole(), shares,
               [&](float& share, Point point) { share = cover.weights->shareAt(material, point); });
    return shares.map([&](float share) { return fromLinear(glm::mix(glm::vec3(0.005f), own, share)); });
}

} // namespace

Result<std::map<Id, Image>> thumbnailsOf(const Query& query, const MaterialCover& cover, int side) {
    std::map<Id, Image> thumbnails;
    if (!query.terrain)
        return thumbnails;
    const double cell = std::max(query.shape.width, query.shape.depth) / side;
    const GridShape grid = query.shape.resampled(std::max(int(query.shape.width / cell), 2),
                                                 std::max(int(query.shape.depth / cell), 2));
    LayerStack stack(*query.terrain, query.parts());
    for (size_t level = 0; const Node* layer : visibleLayers(query.project)) {
        TILTH_TRY(const Heights beneath,
                  stack.heights(level - query.terrain->layers[level].span, grid, query.job));
        TILTH_TRY(const Heights above, stack.heights(++level, grid, query.job));
        Grid<float> change = above.read(grid.whole());
        std::ranges::transform(change.values(), beneath.read(grid.whole()).values(), change.values().begin(),
                               std::minus());
        if (const Range range = HeightStatistics::of(change.values()).range(); range.span() > 1e-4)
            thumbnails[layer->id] = inGreys(change, range);
    }
    const std::vector<const Node*> materials = visibleInScene(query.project, GroundMaterial::kind());
    for (size_t index = 0; cover.weights && index < std::min(materials.size(), cover.materials.size());
         ++index)
        thumbnails[materials[index]->id] = whereItLies(cover, index, grid);
    return thumbnails;
}

} // namespace tilth
