#include "project/TerrainQueries.h"

namespace tilth {

Result<TerrainRecipe> recipeOf(const Project& project) {
    const Node* terrain = project.only(Terrain::kind());
    if (!terrain)
        return fail("the scene has no terrain; add a layer to it first");
    TerrainRecipe recipe{*terrain->as<Terrain>()};
    for (const Node* layer : project.children(terrain->id))
        recipe.layers.push_back(layer->settings);
    return recipe;
}

ColourRamp rampOf(const Project& project) {
    std::vector<Band> bands;
    for (const Node* node : project.all(Band::kind()))
        bands.push_back(*node->as<Band>());
    return {bands, project.only<Bands>() ? *project.only<Bands>() : Bands{}};
}

Result<SharedGround> groundOf(const Project& project, const Job& job) {
    const Result<TerrainRecipe> recipe = recipeOf(project);
    StageCache newestOnly;
    return recipe ? buildGround(*recipe, recipe->terrain.shape(), newestOnly, job) : SharedGround();
}

Georeference georeferenceOf(const Project& project) {
    return project.only<Georeference>() ? *project.only<Georeference>() : Georeference{};
}

} // namespace tilth
