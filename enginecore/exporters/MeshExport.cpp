#include "exporters/MeshExport.h"

#include "drawing/HeightPatch.h"
#include "evaluation/GroundProducts.h"
#include "evaluation/Roads.h"
#include "evaluation/SampleCaps.h"
#include "exporters/LandMeshes.h"
#include "exporters/RasterExport.h"
#include "exporters/SceneExport.h"
#include "exporters/TerrainMesh.h"
#include "io/MeshWriter.h"
#include "io/RasterReader.h"
#include "io/RasterWriter.h"
#include "project/TerrainQueries.h"

namespace tilth {
namespace {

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
Result<> writeGlb(GltfScene scene, const Query& query, const ExportRequest& request, OutputSet& output,
                  ExportReport& report) {
    TILTH_TRY(const size_t triangles, addSceneNodes(scene, query.silent(), request, report.warnings));
    report.mesh->triangles += triangles;
    if (scene.items.empty())
        return fail("the scene has no terrain and no visible nodes, so there is nothing to export");
    TILTH_TRY(const std::string glb, encodeGlb(scene, query.job));
    return output.add(request.file, glb);
}

Result<> writeTexturedMesh(const Query& query, const Ground& ground, const ExportRequest& request,
                           OutputSet& output, ExportReport& report) {
    const Job& job = query.job;
    const Path& file = request.file;
    TILTH_TRY(const GroundPicture picture, GroundPicture::of(query.part(0, 0.1), ground, report.warnings));
    TILTH_TRY(const std::string png, encodePng(picture.image, job.part(0.1, 0.3)));
    TILTH_TRY(Mesh mesh, meshTerrain(ground.surface(), ground.shape(), report.mesh->error, picture.shape,
                                     job.part(0.3, 1)));
    report.mesh->triangles = mesh.triangles();
    if (extensionOf(file) == ".glb") {
        GltfScene scene;
        scene.add(groundShape(std::move(mesh), png));
        return writeGlb(std::move(scene), query, request, output, report);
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
    if (extensionOf(request.file) != ".glb" && (request.engine || request.instancing))
        return fail("{} does not apply to a {} file", request.engine ? "--for" : "--instancing",
                    extensionOf(request.file));
    report.mesh.emplace();
    if (extensionOf(request.file) == ".glb" && !query.terrain)
        return writeGlb({}, query, request, output, report);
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
               : writeTexturedMesh(query.part(0.1, 1), *ground, request, output, report);
}

Result<> exportRoads(const Query& query, const ExportRequest& request, OutputSet& output,
                     ExportReport& report) {
    TILTH_CHECK(describeRoads(query.project, {}));
    GltfScene scene;
    TILTH_TRY(const auto instances, instancesOf(query));
    TILTH_CHECK(addRoads(scene, query, 0.02));
    addBridges(scene, *instances);
    TILTH_TRY(report.warnings, roadWarnings(query));
    TILTH_TRY(const std::string glb, encodeGlb(scene, query.job));
    return output.add(request.file, glb);
}

Result<std::string> describeRoads(const Project& project, std::string_view) {
    if (roadsOf(project).empty())
        return fail("the scene has no visible road");
    return std::string(
        "Each road as a textured ribbon just above the ground, and its bridges, in metres with Y up.");
}

Result<std::string> describeMesh(const Project& project, std::string_view extension) {
    if (extension != ".glb")
        TILTH_CHECK(recipeOf(project));
    return std::string(extension == ".stl" ? "A closed solid in metres, with Z up."
                                           : "In metres, with Y up. Its texture is the colour map.");
}

} // namespace tilth
