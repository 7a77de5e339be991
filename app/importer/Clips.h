#pragma once

#include "base/Asset.h"
#include "io/Files.h"

struct aiScene; // NOLINT(readability-identifier-naming): it is Assimp's.

namespace tilth {

/// The scene's node, skeletal and morph animation, for an asset that has its joints and parts.
void readClips(const aiScene& scene, Asset& asset);
/// Adds every frame of an MD2 as a morph target, and makes clips from the frames' names.
Result<> readKeyFrames(const std::string& md2, Asset& asset);
/// -1 if there is none.
int jointNamed(const Asset& asset, std::string_view name);

} // namespace tilth
