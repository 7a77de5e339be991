#pragma once

#include "project/Project.h"
#include "render/Objects.h"

namespace tilth {

/// What stands for a camera, a light, an emitter or an empty entity in the editor, so that it can be seen and
/// picked. Nothing for other nodes.
std::optional<Object> markerFor(const Node& node, const glm::dmat4& toWorld);

} // namespace tilth
