#pragma once

#include "project/Project.h"
#include "render/DrawList.h"
#include "render/Objects.h"

namespace tilth {

/// What stands for a camera, a light, an emitter or an empty entity in the editor, so that it can be seen and
/// picked. Nothing for other nodes.
std::optional<Object> markerFor(const Node& node, const glm::dmat4& toWorld);

/// A grid on the level of 0, for scenes with no terrain.
void addFloorGrid(DrawList& list);

} // namespace tilth
