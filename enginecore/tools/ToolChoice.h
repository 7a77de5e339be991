#pragma once

#include "terrain/Ground.h"
#include "tools/Tool.h"

namespace tilth {

/// The tool with which such a node is drawn; null for one that is simply added.
Result<std::shared_ptr<Tool>> toolToDraw(const Project& project, const Settings& settings,
                                         const std::vector<Id>& selection);

/// The tool that moves a node's points or corners; null if it has none.
std::shared_ptr<Tool> toolToEdit(const Node* node, const std::function<SharedGround()>& ground);

} // namespace tilth
