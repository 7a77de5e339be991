#include "importers/ArrayImport.h"

#include "importers/MaskImport.h"
#include "project/Edits.h"
#include "project/TerrainQueries.h"
#include "terrain/ElevationLayer.h"
#include "terrain/Mask.h"
#include "terrain/Sampling.h"

namespace tilth {
namespace {

Result<> checkValues(const Grid<float>& values, bool (*isFit)(float), std::string_view rule) {
    if (std::min(values.columns(), values.rows()) < 2)
        return fail("the array needs at least 2 rows and 2 columns");
    TILTH_CHECK(checkFitsInMemory(values.columns(), values.rows()).at("the array"));
    const std::span<const float> all = values.values();
    const auto unfit = std::ranges::find_if_not(all, isFit);
    if (unfit == all.end())
        return {};
    const auto [row, column] = std::div(unfit - all.begin(), std::ptrdiff_t(values.columns()));
    return fail("the array holds {:g} at [{}, {}], and {}", *unfit, row, column, rule);
}

} // namespace

Result<Project> addHeightLayer(const Project& project, Node node, const Grid<float>& heights,
                               Warnings& warnings) {
    TILTH_CHECK(checkValues(
        heights, [](float height) { return !std::isinf(height); },
        "heights must be finite, or NaN for a void"));
    TILTH_TRY(const TerrainRecipe recipe, recipeOf(project));
    const GridShape terrain = recipe.terrain.shape();
    const GridShape given = stretchedOver(terrain, heights, "the array", warnings);
    if (std::abs(given.cellWidth() / given.cellDepth() - 1) < 1e-12) {
        node.settings = ElevationLayer::holding(heights, given.cellWidth());
        return addNode(project, std::move(node));
    }
    // The layer has square cells, and must reach the terrain's edges.
    const double cell =
        std::min({given.cellWidth(), given.cellDepth(), terrain.cellWidth(), terrain.cellDepth()});
    const glm::ivec2 cells = glm::ceil(glm::dvec2(given.width, given.depth) / cell - 1e-9);
    TILTH_CHECK(checkFitsInMemory(cells.x + 1, cells.y + 1).at("the array, on square cells"));
    const GridShape square{cells.x + 1, cells.y + 1, cells.x * cell, cells.y * cell};
    warnings.push_back(fmt::format("the array is interpolated onto square cells of {:g} m", cell));
    Grid<float> values(square.columns, square.rows);
    const glm::dvec2 last(given.columns - 1, given.rows - 1);
    forSamples(square, square.whole(), values, [&](float& value, Point point) {
        value = sampleBilinear(heights.values(), {given.columns, given.rows},
                               glm::clamp(given.sampleAt(point), glm::dvec2(0), last));
    });
    node.settings = ElevationLayer::holding(values, cell);
    return addNode(project, std::move(node));
}

Result<Project> addPaintedMask(const Project& project, Node node, const Grid<float>& shares,
                               Warnings& warnings) {
    TILTH_CHECK(checkValues(
        shares, [](float share) { return share >= 0 && share <= 1; },
        "a mask's values must lie between 0 and 1"));
    node.settings = Mask{};
    TILTH_TRY(const Project masked, addNode(project, std::move(node)));
    return paintMask(masked, masked.newest(), shares, "the array", warnings);
}

} // namespace tilth
