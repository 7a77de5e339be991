#include "project/TerrainQueries.h"

#include "project/SceneGraph.h"
#include "scene/Footing.h"
#include "scene/Motions.h"
#include "terrain/Pads.h"
#include "terrain/Sculpt.h"
#include "terrain/Water.h"
#include "terrain/water/Streams.h"

namespace tilth {

namespace {

/// Calls `visit(layer, span)`, for a group after the `span` layers that it holds. Gives how many there were.
template <class Visit>
size_t forVisibleLayers(const Project& project, Id holder, const Visit& visit) {
    size_t count = 0;
    for (const Node* layer : project.children(holder))
        if (findLayerKind(layer->kind()) && !isHidden(*layer)) {
            const size_t span = layer->as<LayerGroup>() ? forVisibleLayers(project, layer->id, visit) : 0;
            visit(*layer, span);
            count += span + 1;
        }
    return count;
}

std::vector<LayerRecipe> padsOf(const Project& project) {
    std::vector<LayerRecipe> pads;
    for (const Node* node : project.all(Footing::kind()))
        if (const Footing& footing = *node->as<Footing>(); footing.padWidth > 0)
            if (const WorldPlacement inWorld = worldPlacementOf(project, node->parent); !inWorld.hidden) {
                // Rounded, so that setting a node's height within a tilted parent does not move its pad.
                const Point middle = glm::round(toMap(inWorld.position()) * 1e3) / 1e3;
                const Point across = toMap(inWorld.toWorld[0]);
                pads.emplace_back(Pad{middle.x, middle.y, footing.padWidth,
                                      footing.padDepth > 0 ? footing.padDepth : footing.padWidth,
                                      glm::degrees(std::atan2(across.y, across.x)), footing.bank});
            }
    return pads;
}

} // namespace

std::vector<const Node*> visibleLayers(const Project& project) {
    std::vector<const Node*> layers;
    if (const Node* terrain = project.only(Terrain::kind()))
        forVisibleLayers(project, terrain->id, [&](const Node& layer, size_t) { layers.push_back(&layer); });
    return layers;
}

Result<TerrainRecipe> recipeOf(const Project& project) {
    const Node* terrain = project.only(Terrain::kind());
    if (!terrain)
        return fail("the scene has no terrain; add a layer to it first");
    TerrainRecipe recipe{*terrain->as<Terrain>()};
    forVisibleLayers(project, terrain->id, [&](const Node& layer, size_t span) {
        recipe.layers.emplace_back(recipeOf(project, layer)).span = span;
    });
    if (std::vector<LayerRecipe> pads = padsOf(project); !pads.empty())
        recipe.layers.emplace_back(Pads{}, std::move(pads));
    if (const auto* rivers = project.only<Rivers>(); rivers && !rivers->blending.hidden) {
        std::vector<LayerRecipe>& stillWaters = recipe.layers.emplace_back(*rivers).parts;
        if (const auto* sea = project.only<Water>())
            stillWaters.emplace_back(Water{sea->level});
        for (const Node* lake : visibleInScene(project, Lake::kind()))
            stillWaters.emplace_back(lake->settings);
    }
    return recipe;
}

ColourRamp rampOf(const Project& project) {
    return {project.every<Band>(), project.onlyOrUsual<Bands>()};
}

Georeference georeferenceOf(const Project& project) {
    return project.onlyOrUsual<Georeference>();
}

bool assumesFlatGround(const Project& project) {
    return project.only<Terrain>() && std::ranges::all_of(visibleLayers(project), [](const Node* layer) {
               return layer->as<LayerGroup>();
           });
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
        else if (!isHidden(*part) && !findLayerKind(part->kind()) && !part->as<Track>())
            recipe.parts.push_back(recipeOf(project, *part));
    return recipe;
}

std::vector<LayerRecipe> paintOf(const Project& project, const Node& node) {
    std::vector<LayerRecipe> tiles;
    for (const Node* part : project.children(node.id))
        if (part->as<PaintedTile>())
            tiles.emplace_back(part->settings);
    return tiles;
}

std::vector<const Node*> visibleInScene(const Project& project, const Kind& kind) {
    std::vector<const Node*> nodes = project.all(kind);
    std::erase_if(nodes, [](const Node* node) { return isHidden(*node); });
    std::ranges::stable_sort(nodes, {}, &Node::order);
    return nodes;
}

bool isHidden(const Node& node) {
    const Parameter* hidden = node.kind().find("hidden");
    return hidden && std::get<bool>(node.settings.get(*hidden));
}

} // namespace tilth
