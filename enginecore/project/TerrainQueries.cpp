#include "project/TerrainQueries.h"

#include "geo/Crs.h"
#include "terrain/Sculpt.h"

namespace tilth {

Result<TerrainRecipe> recipeOf(const Project& project) {
    const Node* terrain = project.only(Terrain::kind());
    if (!terrain)
        return fail("the scene has no terrain; add a layer to it first");
    TerrainRecipe recipe{*terrain->as<Terrain>()};
    for (const Node* layer : project.children(terrain->id))
        if (!isHidden(*layer))
            recipe.layers.push_back(recipeOf(project, *layer));
    return recipe;
}

ColourRamp rampOf(const Project& project) {
    std::vector<Band> bands;
    for (const Node* node : project.all(Band::kind()))
        bands.push_back(*node->as<Band>());
    return {bands, project.onlyOrUsual<Bands>()};
}

Result<SharedGround> groundOf(const Project& project, const Job& job) {
    const Result<TerrainRecipe> recipe = recipeOf(project);
    StageCache cache(StageCache::usualBudget);
    return recipe ? buildGround(*recipe, recipe->terrain.shape(), cache, job) : SharedGround();
}

Georeference georeferenceOf(const Project& project) {
    return project.onlyOrUsual<Georeference>();
}

std::optional<Point> lonLatOf(const Project& project) {
    const Result<PointMap> toLonLat = mapFromScene(georeferenceOf(project), wgs84);
    return toLonLat ? (*toLonLat)({}) : std::nullopt;
}

bool assumesFlatGround(const Project& project) {
    const Node* terrain = project.only(Terrain::kind());
    return terrain && std::ranges::all_of(project.children(terrain->id),
                                          [](const Node* layer) { return isHidden(*layer); });
}

void warnOfFlatGround(const Project& project, Warnings& warnings) {
    if (assumesFlatGround(project))
        warnings.emplace_back("the scene has no elevation model, so the ground is assumed to be flat; import "
                              "one for real heights, slopes and radio margins");
}

std::optional<double> latitudeOf(const Project& project) {
    const auto lonLat = lonLatOf(project);
    return lonLat ? std::optional(lonLat->y) : std::nullopt;
}

LayerRecipe recipeOf(const Project& project, const Node& node) {
    LayerRecipe recipe(node.settings);
    for (const Node* part : project.children(node.id))
        if (part->as<PaintedTile>())
            recipe.parts.emplace_back(part->settings);
        else if (!isHidden(*part))
            recipe.parts.push_back(recipeOf(project, *part));
    return recipe;
}

bool isHidden(const Node& node) {
    const Parameter* hidden = node.kind().find("hidden");
    return hidden && std::get<bool>(node.settings.get(*hidden));
}

} // namespace tilth
