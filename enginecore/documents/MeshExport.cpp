#include "documents/MeshExport.h"

#include "documents/GroundMaps.h"
#include "documents/RasterExport.h"
#include "documents/SceneExport.h"
#include "documents/TerrainMesh.h"
#include "io/GlbWriter.h"
#include "io/ImageReader.h"
#include "io/MeshWriter.h"
#include "io/RasterWriter.h"
#include "project/Dressing.h"
#include "project/TerrainQueries.h"

namespace tilth {
namespace {

/// At least as fine as the terrain and its photo, as far as engines allow.
GridShape textureShape(const GridShape& terrain, const DrapedImage* photo) {
    const double longest = std::max(terrain.columns, terrain.rows) - 1;
    const double wanted = std::max(
        {longest, 511.0,
         photo ? photo->image.columns() / photo->extent.size().x * std::max(terrain.width, terrain.depth)
               : 0});
    const double scale = std::min<double>(wanted, largestImageSide - 1) / longest;
    return terrain.resampled(int((terrain.columns - 1) * scale + 0.999) + 1,
                             int((terrain.rows - 1) * scale + 0.999) + 1);
}

Result<> writeClosedMesh(const Ground& ground, const Path& file, MeshSummary& summary, OutputSet& output,
                         const Job& job, Warnings& warnings) {
    const GridShape& shape = ground.shape();
    TILTH_TRY(Mesh mesh, meshTerrain(ground.filled(), shape, summary.error, shape, job));
    constexpr double baseShare = 0.02; // Of the longer side, so that the lowest ground is not paper thin.
    closeTerrain(mesh, float(ground.range().min - baseShare * std::max(shape.width, shape.depth)));
    summary.triangles = mesh.triangles();
    TILTH_CHECK(output.add(file, encodeStl(mesh)));
    if (ground.voids() == 0)
        return {};
    warnings.emplace_back(
        "a closed solid cannot have voids, so they were filled; the _mask.png file is black where they are");
    const HeightPatch whole{shape, shape.whole(), shape.whole(), ground.samples().read(shape.whole())};
    return output.addWith(withSuffix(file, "mask", ".png"),
                          [&](const Path& path) { return writePng(path, whole.mask(), job.silent()); });
}

/// Adds the scene's nodes to what it holds.
Result<> writeGlb(GltfScene scene, const Project& project, const Path& file, MeshSummary& summary,
                  OutputSet& output, StageCache& cache, const Job& job, Warnings& warnings) {
    TILTH_TRY(const size_t triangles, addSceneNodes(scene, project, cache, job.silent(), warnings));
    summary.triangles += triangles;
    if (scene.items.empty())
        return fail("the scene has no terrain and no visible nodes, so there is nothing to export");
    TILTH_TRY(const std::string glb, encodeGlb(scene, job));
    return output.add(file, glb);
}

Result<> writeTexturedMesh(const Project& project, const Ground& ground, const Path& file,
                           MeshSummary& summary, OutputSet& output, StageCache& cache, const Job& job,
                           Warnings& warnings) {
    TILTH_TRY(const GroundCover cover, coverOf(project, cache, job.part(0, 0.05)));
    const GridShape texture =
        textureShape(ground.shape(), cover.photo ? cover.photo.get() : cover.colours.get());
    TILTH_TRY(const Painter painter,
              withVoidsFilled(*recipeOf(project)).painter(texture, cache, job.silent()));
    TILTH_TRY(const HeightPatch patch,
              HeightPatch::paint(painter, texture, texture.whole(), job.part(0.05, 0.1)));
    TILTH_TRY(const std::string png,
              encodePng(patch.colours(rampOf(project), ground.range(), cover), job.part(0.1, 0.3)));
    TILTH_TRY(Mesh mesh,
              meshTerrain(ground.surface(), ground.shape(), summary.error, texture, job.part(0.3, 1)));
    summary.triangles = mesh.triangles();
    if (extensionOf(file) == ".glb") {
        const Surface surface{mesh.indices.size(),
                              {.texture = std::make_shared<const Texture>(Texture{.encoded = png})}};
        GltfScene scene{{{"terrain", std::make_shared<const Mesh>(std::move(mesh)), {surface}, true}},
                        {{.name = "terrain", .shape = 0}}};
        return writeGlb(std::move(scene), project, file, summary, output, cache, job, warnings);
    }
    // OBJ has no way to quote a name with a space in it.
    const std::string stem = asFileName(file.stem().string());
    TILTH_CHECK(output.add(file, encodeObj(mesh, "terrain", stem + ".mtl")));
    TILTH_CHECK(
        output.add(file.parent_path() / (stem + ".mtl"), objMaterial("terrain", stem + "_texture.png")));
    return output.add(file.parent_path() / (stem + "_texture.png"), png);
}

} // namespace

double defaultMeshError(const GridShape& shape, Range range) {
    return std::max(std::min(range.span() / 1000, shape.cellWidth() / 10), 1e-4);
}

Result<MeshSummary> exportMesh(const Project& project, const ExportRequest& request, OutputSet& output,
                               const Job& job, Warnings& warnings) {
    StageCache cache(StageCache::usualBudget);
    if (extensionOf(request.file) == ".glb" && !project.only<Terrain>()) {
        MeshSummary summary;
        TILTH_CHECK(writeGlb({}, project, request.file, summary, output, cache, job, warnings));
        return summary;
    }
    TILTH_TRY(const TerrainRecipe recipe, recipeOf(project));
    const glm::ivec2 size = request.size.value_or(glm::ivec2(recipe.terrain.columns, recipe.terrain.rows));
    TILTH_CHECK(checkRasterSize(size.x, size.y).at("--size"));
    if (request.error && *request.error < 0)
        return fail("--error: it cannot be below 0");

    TILTH_TRY(const SharedGround ground,
              buildGround(recipe, recipe.terrain.shape().resampled(size.x, size.y), cache, job.part(0, 0.1)));
    MeshSummary summary{0, request.error.value_or(defaultMeshError(ground->shape(), ground->range()))};
    TILTH_CHECK(extensionOf(request.file) == ".stl"
                    ? writeClosedMesh(*ground, request.file, summary, output, job.part(0.1, 1), warnings)
                    : writeTexturedMesh(project, *ground, request.file, summary, output, cache,
                                        job.part(0.1, 1), warnings));
    return summary;
}

} // namespace tilth
