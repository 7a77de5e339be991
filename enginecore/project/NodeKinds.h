#pragma once

#include "base/Settings.h"

namespace tilth {

struct SceneRoot {
    static const Kind& kind();
};

/// Where nodes of one kind may stand in a project.
struct NodeKind {
    const Kind* kind;
    const Kind* parent;
    bool single = false; ///< A project has at most one.
};

/// Every kind but the root.
const std::vector<NodeKind>& nodeKinds();

/// Null if there is none of that name.
const NodeKind* findNodeKind(std::string_view name);

} // namespace tilth
