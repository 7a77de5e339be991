#include "importers/MaskImport.h"

#include "io/ImageReader.h"
#include "io/RasterReader.h"
#include "project/Edits.h"
#include "project/TerrainQueries.h"
#include "terrain/Drainage.h"
#include "terrain/Mask.h"
#include "terrain/Sampling.h"
#include "terrain/Sculpt.h"

namespace tilth {

Result<Grid<float>> readShares(const Path& file, int longestSide, const Job& job, Warnings& warnings) {
    TILTH_TRY(const RasterSource source, openRaster(file, {}, warnings));
    const RasterHeader& header = source.header;
    const glm::ivec2 whole(header.columns, header.rows);
    const glm::ivec2 size = glm::clamp(whole, 2, longestSide);
    if (std::max(whole.x, whole.y) > longestSide)
        warnings.push_back(fmt::format("{}: its {} x {} pixels are read as {} x {}", file.string(), whole.x,
                                       whole.y, size.x, size.y));
    if (header.coding == Coding::Rgb || header.coding == Coding::Levels8) {
        TILTH_TRY(const ImageSource picture, openImage(file));
        TILTH_TRY(const Image image, picture.read(header.whole(), size, job));
        return image.map([](Colour colour) {
            return float((colour.red + colour.green + colour.blue) * colour.alpha) / (3 * 255 * 255);
        });
    }
    TILTH_TRY(Grid<float> values, source.read(header.whole(), size, job));
    for (float& value : values.values()) {
        value = std::isnan(value) ? 0 : header.coding == Coding::Levels16 ? value / 65535 : value;
        if (value < -1e-3f || value > 1.001f)
            return fail("{}: it holds {:g}, and numbers must lie between 0 and 1", file.string(), value);
    }
    return values;
}

Result<Project> paintMaskFrom(Project project, Id mask, const Path& file, const Job& job,
                              Warnings& warnings) {
    TILTH_TRY(const Grid<float> shares, readShares(file, Drainage::mostCells + 1, job, warnings));
    return paintMask(std::move(project), mask, shares, file.string(), warnings);
}

GridShape stretchedOver(const GridShape& terrain, const Grid<float>& values, std::string_view source,
                        Warnings& warnings) {
    const GridShape shape = terrain.resampled(values.columns(), values.rows());
    if (shape != terrain && std::abs(std::log(shape.cellWidth() / shape.cellDepth())) > 0.02)
        warnings.push_back(
            fmt::format("{}: it does not have the terrain's proportions, and is stretched over it", source));
    return shape;
}

Result<Project> paintMask(Project project, Id mask, const Grid<float>& shares, std::string_view source,
                          Warnings& warnings) {
    TILTH_TRY(const TerrainRecipe recipe, recipeOf(project));
    const GridShape picture = stretchedOver(recipe.terrain.shape(), shares, source, warnings);
    TILTH_TRY(project,
              setValues(std::move(project), mask, {{Mask::kind().find("type"), int(Mask::Type::Painted)}}));

    // Paint has square cells, as fine as the picture's or the terrain's.
    const double cell = std::min(picture.cellWidth(), recipe.terrain.shape().thinnedTo(1024).cellWidth());
    PaintedTile tile{.west = picture.east(0), .north = picture.north(0), .cell = cell};
    const glm::dvec2 last(picture.columns - 1, picture.rows - 1);
    constexpr int side = PaintedTile::side;
    for (tile.row = 0; (tile.row * side - 1) * cell < picture.depth; ++tile.row)
        for (tile.column = 0; (tile.column * side - 1) * cell < picture.width; ++tile.column) {
            std::vector<float> values(size_t(side) * side);
            for (int at = 0; at < side * side; ++at) {
                const Point point =
                    tile.pointAt({tile.column * side + at % side, tile.row * side + at / side});
                values[at] = sampleBilinear(shares.values(), {picture.columns, picture.rows},
                                            glm::clamp(picture.sampleAt(point), glm::dvec2(0), last));
            }
            if (std::ranges::max(values) > 0) {
                tile.data = makeFloatBlob(values);
                TILTH_TRY(project, addNode(std::move(project), {.settings = tile, .parent = mask}));
            }
        }
    return project;
}

} // namespace tilth
