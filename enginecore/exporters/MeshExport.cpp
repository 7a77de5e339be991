#include "exporters/MeshExport.h"

#include "drawing/HeightPatch.h"
#include "evaluation/GroundColours.h"
#include "evaluation/GroundProducts.h"
#include "evaluation/SampleCaps.h"
#include "exporters/RasterExport.h"
#include "exporters/SceneExport.h"
#include "exporters/TerrainMesh.h"
#include "io/ImageReader.h"
#include "io/MeshWriter.h"
#include "io/RasterWriter.h"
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
Result<> writeGlb(GltfScene scene, const Query& query, const Path& file, OutputSet& output,
                  ExportReport& report) {
    TILTH_TRY(const size_t triangles, addSceneNodes(scene, query.silent(), report.warnings));
    report.mesh->triangles += triangles;
    if (scene.items.empty())
        return fail("the scene has no terrain and no visible nodes, so there is nothing to export");
    TILTH_TRY(const std::string glb, encodeGlb(scene, query.job));
    return output.add(file, glb);
}

Result<> writeTexturedMesh(const Query& query, const Ground& ground, const Path& file, OutputSet& output,
                           ExportReport& report) {
    const Job& job = query.job;
    TILTH_TRY(const GroundCover cover, groundColoursOf(query.part(0, 0.05), &report.warnings));
    const GridShape texture =
        textureShape(ground.shape(), cover.photo ? cover.photo.get() : cover.colours.get());
    TILTH_TRY(const Painter painter, heightPainterOf(query.withVoidsFilled().on(texture).silent()));
    TILTH_TRY(const HeightPatch patch,
              HeightPatch::paint(painter, texture, texture.whole(), job.part(0.05, 0.1)));
    TILTH_TRY(const std::string png,
              encodePng(patch.colours(rampOf(query.project), ground.range(), cover), job.part(0.1, 0.3)));
    TILTH_TRY(Mesh mesh,
              meshTerrain(ground.surface(), ground.shape(), report.mesh->error, texture, job.part(0.3, 1)));
    report.mesh->triangles = mesh.triangles();
    if (extensionOf(file) == ".glb") {
        const Surface surface{mesh.indices.size(),
                              {.texture = std::make_shared<const Texture>(Texture{.encoded = png})}};
        GltfScene scene{{{"terrain", std::make_shared<const Mesh>(std::move(mesh)), {surface}, true}},
                        {{.name = "terrain", .shape = 0}}};
        return writeGlb(std::move(scene), query, file, output, report);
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

Result<> exportMesh(const Query& query, const ExportRequest& request, OutputSet& output,
                    ExportReport& report) {
    report.mesh.emplace();
    if (extensionOf(request.file) == ".glb" && !query.terrain)
        return writeGlb({}, query, request.file, output, report);
    TILTH_CHECK(query.needTerrain());
    const glm::ivec2 size = request.size.value_or(glm::ivec2(query.shape.columns, query.shape.rows));
    TILTH_CHECK(checkRasterSize(size.x, size.y).at("--size"));
    if (request.error && *request.error < 0)
        return fail("--error: it cannot be below 0");

    TILTH_TRY(const SharedGround ground,
              groundOf(query.on(query.shape.resampled(size.x, size.y)).part(0, 0.1)));
    report.warnings +=
        capsOn(query.on(ground->shape()),
               extensionOf(request.file) == ".stl" ? CapsOf::BareGround : CapsOf::CoveredGround);
    report.mesh->error = request.error.value_or(defaultMeshError(ground->shape(), ground->range()));
    return extensionOf(request.file) == ".stl"
               ? writeClosedMesh(*ground, request.file, *report.mesh, output, query.job.part(0.1, 1),
                                 report.warnings)
               : writeTexturedMesh(query.part(0.1, 1), *ground, request.file, output, report);
}

Result<std::string> describeMesh(const Project& project, std::string_view extension) {
    if (extension != ".glb")
        TILTH_CHECK(recipeOf(project));
    return std::string(extension == ".stl" ? "A closed solid in metres, with Z up."
                                           : "In metres, with Y up. Its texture is the colour map.");
}

} // namespace tilth
