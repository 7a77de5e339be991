#pragma once

#include "GltfSource.h"

namespace tilth {

/// Without its joint and bones. It has no indices if it is points or lines.
Result<Asset::Part> partOf(GltfSource& source, const tinygltf::Mesh& mesh,
                           const tinygltf::Primitive& primitive);

} // namespace tilth
