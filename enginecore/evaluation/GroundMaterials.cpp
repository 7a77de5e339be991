#include "evaluation/GroundMaterials.h"

#include "base/Parallel.h"
#include "evaluation/MaskWeights.h"
#include "evaluation/MaterialFolder.h"
#include "project/TerrainQueries.h"
#include "terrain/Spline.h"

namespace tilth {
namespace {

Result<MaterialFolder> buildMaterialFolder(const Build<MaterialFolder>& build, const std::string& folder) {
    return MaterialFolder::read(folder, build.job);
}

Result<MaterialWeights> buildMaterialWeights(const Build<MaterialWeights>& build, const GridShape& grid,
                                             size_t materials,
                                             const std::vector<MaterialWeights::Coating>& coatings) {
    return MaterialWeights::of(grid, materials, coatings, build.previous, build.job);
}

/// The material that a spline lays, which is added if it is a built-in one.
size_t surfaceOf(const Node& node, GroundMaterials& all) {
    const SplineLayer& spline = *node.as<SplineLayer>();
    std::vector<MaterialCover::Entry>& materials = all.cover.materials;
    const auto indexOf = [&](const std::string& name) {
        return size_t(std::ranges::find(materials, name, &MaterialCover::Entry::name) - materials.begin());
    };
    std::string name = spline.surface;
    if (indexOf(name) == materials.size() && std::ranges::count(groundTextureNames(), name) == 0) {
        name = std::array{"asphalt", "gravel", "soil"}[int(spline.type)];
        if (!spline.surface.empty())
            all.warnings.push_back(
                fmt::format("{}.surface: no visible or built-in material is named '{}', so it is {}",
                            node.name, spline.surface, name));
    }
    const size_t index = indexOf(name);
    if (index == materials.size())
        materials.push_back({name, {.source = name, .recolour = 1}});
    return index;
}

Result<> findTextures(const Query& query, GroundMaterials& all) {
    std::vector<MaterialCover::Entry>& materials = all.cover.materials;
    parallelFor(int(materials.size()), [&](int index) {
        materials[index].texture = builtInGroundTexture(materials[index].settings.source);
    });
    for (MaterialCover::Entry& material : materials)
        if (const std::string& source = material.settings.source; !material.texture) {
            TILTH_TRY(const auto folder,
                      query.derive({Hash().add("material folder").add(source)}, buildMaterialFolder, source));
            material.texture = {folder, folder->texture.get()};
            for (const std::string& warning : folder->warnings)
                all.warnings.push_back(fmt::format("{}.source: {}", material.name, warning));
        }
    return {};
}

} // namespace

Result<GroundMaterials> groundMaterialsOf(const Query& query, const std::optional<GridShape>& grid) {
    GroundMaterials all;
    std::vector<MaterialWeights::Coating> coatings;
    for (const Node* node : visibleInScene(query.project, GroundMaterial::kind())) {
        if (coatings.size() == GroundMaterial::most) {
            all.warnings.push_back(
                fmt::format("{} is left out, since a scene shows at most {} ground materials", node->name,
                            GroundMaterial::most));
            continue;
        }
        const GroundMaterial& material = *node->as<GroundMaterial>();
        TILTH_TRY(const Weights rule, material.isPaintedOnly ? Weights() : maskWeightsOf(query, *node));
        coatings.push_back({coatings.size(), rule, rule.digest, 1, paintOf(query.project, *node)});
        all.cover.materials.push_back({node->name, material});
    }
    if (coatings.empty())
        return all;
    for (const Node* spline : splinesOf(query.project)) {
        TILTH_TRY(const Weights rule, splineWeightsOf(query, *spline, 0));
        coatings.push_back({surfaceOf(*spline, all),
                            rule,
                            rule.digest,
                            float(spline->as<SplineLayer>()->opacity),
                            {},
                            true});
    }
    TILTH_CHECK(findTextures(query, all));
    TILTH_TRY(all.weights,
              query.derive({query.onGrid("material weights").add(grid.has_value())}, buildMaterialWeights,
                           grid.value_or(query.shape.thinnedTo(MaterialWeights::mostCellsToShow)),
                           all.cover.materials.size(), coatings));
    all.cover.weights = all.weights;
    return all;
}

} // namespace tilth
