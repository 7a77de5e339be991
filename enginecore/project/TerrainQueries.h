#pragma once

#include "geo/Georeference.h"
#include "project/Project.h"
#include "terrain/ColourBands.h"
#include "terrain/Terrain.h"

// The plain values that the terrain module works on, read out of a project.
namespace tilth {

/// Fails if the project has no terrain.
Result<TerrainRecipe> recipeOf(const Project& project);

/// The layers that show, in the order of the recipe's.
std::vector<const Node*> visibleLayers(const Project& project);
/// With the masks and tiles in it that are not hidden, but not the layers of a group.
LayerRecipe recipeOf(const Project& project, const Node& node);
/// The tiles that a ground material or a scatter holds itself.
std::vector<LayerRecipe> paintOf(const Project& project, const Node& node);
/// Those of a kind that are not hidden, in the order of the scene.
std::vector<const Node*> visibleInScene(const Project& project, const Kind& kind);
/// By its own switch.
bool isHidden(const Node& node);
ColourRamp rampOf(const Project& project);

/// With no coordinate system, at the origin, if the project has none.
Georeference georeferenceOf(const Project& project);

/// Whether the terrain has no layer to give it heights, as under a field that came without an elevation
/// model.
bool assumesFlatGround(const Project& project);
void warnOfFlatGround(const Project& project, Warnings& warnings);

} // namespace tilth
