#include "exporters/WeightsExport.h"

#include "evaluation/GroundMaterials.h"
#include "evaluation/SampleCaps.h"
#include "exporters/RasterExport.h"
#include "io/RasterWriter.h"

namespace tilth {

Result<> exportWeights(const Query& query, const ExportRequest& request, const RasterLayout& layout,
                       OutputSet& output, Warnings& warnings) {
    TILTH_CHECK(checkFitsInMemory(layout.shape.columns, layout.shape.rows).at("--size"));
    TILTH_TRY(const GroundMaterials all, groundMaterialsOf(query.part(0, 0.5), layout.shape));
    if (!all.weights)
        return fail("--map: the scene has no visible ground material; --map splat writes its colour bands");
    warnings += all.warnings;
    warnings += capsOn(query.on(layout.shape), CapsOf::CoveredGround);

    return forEachWeightMap(
        all.cover, [&](const Grid<std::uint8_t>& weights, size_t number, std::string_view name) -> Result<> {
            if (number == 0)
                warnings.emplace_back(
                    "no material covers some of the ground, so the _0_bands.png file has the rest");
            for (int index = 0; index < (request.onlyTile ? 1 : layout.tiles.x * layout.tiles.y); ++index) {
                const glm::ivec2 tile =
                    request.onlyTile.value_or(glm::ivec2(index % layout.tiles.x, index / layout.tiles.x));
                const Window window = layout.tileWindow(tile);
                Grid<std::uint8_t> part(window.columns, window.rows);
                part.paste(weights, window, 0, 0);
                const std::string place = request.tiles ? fmt::format("x{}_y{}_", tile.x, tile.y) : "";
                TILTH_CHECK(output.addWith(
                    withSuffix(request.file, fmt::format("{}{}_{}", place, number, asFileName(name)), ".png"),
                    [&](const Path& path) { return writePng(path, part, query.job.silent()); }));
            }
            return {};
        });
}

Result<>
forEachWeightMap(const MaterialCover& cover,
                 const std::function<Result<>(const Grid<std::uint8_t>&, size_t, std::string_view)>& visit) {
    Grid<std::uint8_t> bands(cover.weights->shape().columns, cover.weights->shape().rows, 255);
    for (size_t material = 0; material < cover.materials.size(); ++material) {
        Grid<std::uint8_t> weights(bands.columns(), bands.rows());
        for (int y = 0; y < bands.rows(); ++y)
            for (int x = 0; x < bands.columns(); ++x)
                bands(x, y) -= weights(x, y) = cover.weights->at(material, x, y);
        TILTH_CHECK(visit(weights, material + 1, cover.materials[material].name));
    }
    return std::ranges::max(bands.values()) == 0 ? Result<>() : visit(bands, 0, "bands");
}

} // namespace tilth
