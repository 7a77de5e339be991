#include "project/TerrainQueries.h"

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
    return {project.every<Band>(), project.onlyOrUsual<Bands>()};
}

Georeference georeferenceOf(const Project& project) {
    return project.onlyOrUsual<Georeference>();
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
