#include "evaluation/GroundColours.h"

#include "base/Parallel.h"
#include "evaluation/GroundMaterials.h"
#include "evaluation/MaskWeights.h"
#include "io/ImageReader.h"
#include "project/Photo.h"
#include "terrain/Spline.h"

namespace tilth {
namespace {

/// One colour, and where it lies.
struct Coat {
    Colour colour;
    double opacity;
    Weights weights;

    Hash hash() const { return Hash().add(formatColour(colour)).add(opacity).add(weights.digest); }
};

Result<Image> buildPixels(const Build<Image>& build, const Photo& photo) {
    return decodeImage(photo.image->bytes, build.job).at("photo");
}

Result<DrapedImage> buildPhoto(const Build<DrapedImage>&, const Photo& photo, const Derived<Image>& pixels) {
    const Point middle(photo.east, photo.north);
    const Point half(photo.width / 2, photo.depth / 2);
    return DrapedImage{pixels->map([&](Colour colour) {
                           colour.alpha = std::uint8_t(std::lround(colour.alpha * photo.opacity));
                           return colour;
                       }),
                       {middle - half, middle + half}};
}

Result<DrapedImage> buildColours(const Build<DrapedImage>& build, const GridShape& grid,
                                 const std::vector<Coat>& tints, const Derived<DrapedImage>& photo,
                                 const std::vector<Coat>& splines) {
    Image image(grid.columns, grid.rows, Colour{110, 110, 100, 0});
    TILTH_CHECK(parallelFor(grid.rows, build.job, [&](int y) {
        std::vector row(grid.columns, glm::vec4(0)); // With premultiplied alpha.
        const auto layOver = [&](const Coat& coat) {
            const glm::vec4 paint(toLinear(coat.colour), 1);
            for (int x = 0; x < grid.columns; ++x)
                row[x] = glm::mix(row[x], paint, (*coat.weights)(x, y) * float(coat.opacity));
        };
        std::ranges::for_each(tints, layOver);
        // This picture lies over the photo, where tints belong under it.
        for (int x = 0; photo && x < grid.columns; ++x)
            row[x] *= 1 - float(photo->at(grid.pointAt(x, y)).alpha) / 255;
        std::ranges::for_each(splines, layOver);
        for (int x = 0; x < grid.columns; ++x)
            if (row[x].a > 0.002f) {
                image(x, y) = fromLinear(glm::vec3(row[x]) / row[x].a);
                image(x, y).alpha = std::uint8_t(std::lround(row[x].a * 255));
            }
    }));
    return drapedOver(grid, std::move(image));
}

} // namespace

DrapedImage drapedOver(const GridShape& grid, Image image) {
    const Point half(grid.cellWidth() / 2, grid.cellDepth() / 2);
    return {std::move(image), {grid.extent().min - half, grid.extent().max + half}};
}

Result<GroundCover> groundColoursOf(const Query& query, Warnings* warnings) {
    const Project& project = query.project;
    if (!query.terrain)
        return GroundCover{};
    Derived<DrapedImage> photo;
    if (const auto* settings = project.only<Photo>(); settings && settings->image) {
        TILTH_TRY(const auto pixels,
                  query.derive({Hash().add("pixels")}, buildPixels, Photo{settings->image}));
        TILTH_TRY(photo, query.derive({Hash().add("photo")}, buildPhoto, *settings, pixels));
    }
    std::vector<Coat> tints;
    for (const Node* node : project.only<Bands>() ? project.children(project.only(Bands::kind())->id)
                                                  : std::vector<const Node*>{})
        if (const auto* tint = node->as<Tint>(); tint && !tint->hidden) {
            TILTH_TRY(tints.emplace_back(tint->colour, tint->opacity).weights, maskWeightsOf(query, *node));
        }
    std::vector<Coat> splines;
    for (const Node* node : splinesOf(project)) {
        TILTH_TRY(
            splines.emplace_back(node->as<SplineLayer>()->colour, node->as<SplineLayer>()->opacity).weights,
            splineWeightsOf(query, *node, 0));
    }
    TILTH_TRY(const GroundMaterials materials, groundMaterialsOf(query));
    if (warnings)
        *warnings += materials.warnings;
    if (tints.empty() && splines.empty())
        return GroundCover{photo, nullptr, materials.cover};
    TILTH_TRY(const auto colours, query.derive({query.onGrid("colours")}, buildColours, maskGridOf(query),
                                               tints, photo, splines));
    return GroundCover{photo, colours, materials.cover};
}

} // namespace tilth
