#include "importers/PhotoImport.h"

#include "importers/Reprojection.h"
#include "io/ImageReader.h"
#include "io/RasterWriter.h"
#include "project/TerrainQueries.h"
#include "render/DrawList.h"
#include "terrain/Sampling.h"

namespace tilth {
namespace {

glm::ivec2 shrunkToFit(glm::dvec2 size) {
    return glm::clamp(glm::ivec2(size * std::min(1.0, largestImageSide / std::max(size.x, size.y))), 2,
                      largestImageSide);
}

Result<DrapedImage> reprojectPhoto(const ImageSource& source, Georeference scene, const Extent& terrain,
                                   const Job& job) {
    const RasterHeader& header = source.header;
    TILTH_TRY(const Crs crs, header.crs.empty() ? Crs{} : Crs::parse(header.crs));
    TILTH_TRY(const PointMap toScene, mapToScene(scene, crs.definition));
    const Extent own = header.placement->extentOf(header.whole().grown(1));
    TILTH_CHECK(checkOverlap(own, toScene, terrain, "the photo", "its .prj or .aux.xml file"));
    const Extent reach = *mapExtent(own, toScene);
    const Extent shared{glm::max(reach.min, terrain.min), glm::min(reach.max, terrain.max)};

    TILTH_TRY(const Window window,
              windowOver(shared, scene, crs.definition, *header.placement, header.whole()));
    const glm::ivec2 readSize = shrunkToFit({window.columns, window.rows});
    TILTH_TRY(const Image read, source.read(window, readSize, job.part(0, 0.5)));

    const glm::ivec2 size = shrunkToFit(shared.size() * std::sqrt(double(window.columns) * window.rows /
                                                                  (shared.size().x * shared.size().y)));
    const glm::dvec2 betweenCentres = shared.size() * (1.0 - 1.0 / glm::dvec2(size));
    const Point centre = scene.toCrs(shared.centre());
    scene.easting = centre.x;
    scene.northing = centre.y;
    Image image(size.x, size.y);
    TILTH_CHECK(forEachSourcePlace(
        {size.x, size.y, betweenCentres.x, betweenCentres.y}, scene, crs.definition,
        header.placement->part(window, readSize), job.part(0.5, 1),
        [&](int column, int row, glm::dvec2 place) { image(column, row) = sampleBilinear(read, place); }));
    return DrapedImage{std::move(image), shared};
}

} // namespace

Result<Photo> importPhoto(const Path& file, std::optional<glm::ivec3> bands, const Project& project,
                          const Job& job, Warnings& warnings) {
    TILTH_TRY(const TerrainRecipe recipe, recipeOf(project));
    TILTH_TRY(const ImageSource source, openPhoto(file, bands));
    warnings += source.remarks;
    const Georeference scene = georeferenceOf(project);
    DrapedImage draped{{}, recipe.terrain.shape().extent()};
    if (source.header.placement && project.only<Georeference>() &&
        (source.header.crs.empty() || !scene.crs.empty())) {
        TILTH_TRY(draped, reprojectPhoto(source, scene, draped.extent, job.part(0, 0.7)).at(file.string()));
    } else {
        TILTH_TRY(draped.image,
                  source.read(source.header.whole(), shrunkToFit({source.header.columns, source.header.rows}),
                              job.part(0, 0.7)));
        if (source.header.placement || !scene.crs.empty())
            warnings.push_back(fmt::format(
                "{}: {} does not say where it lies, so the photo is stretched over the whole terrain",
                file.string(), source.header.placement ? "the scene" : "it"));
    }
    TILTH_TRY(std::string png, encodePng(draped.image, job.part(0.7, 1)));
    return Photo{makeBlob(std::move(png), ".png"), draped.extent.centre().x, draped.extent.centre().y,
                 draped.extent.size().x, draped.extent.size().y};
}

} // namespace tilth
