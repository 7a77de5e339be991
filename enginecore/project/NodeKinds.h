#pragma once

#include "base/Settings.h"
#include "io/Files.h"

#include <algorithm>

namespace tilth {

/// What a scene takes from where it lies. None of it is saved.
struct SceneRoot {
    std::vector<Path>
        folders; ///< Where files are looked for: the scene's own, and then those of its engine.xml.
    glm::ivec2 pictureSize{1280, 720};

    static const Kind& kind();
};

/// Where nodes of one kind may stand in a project.
struct NodeKind {
    const Kind* kind;
    std::vector<const Kind*> parents; ///< The first is the usual one.
    bool single = false;              ///< A project has at most one.

    bool mayStandIn(const Kind& parent) const { return std::ranges::count(parents, &parent) > 0; }
    /// For messages, such as "scene, group or entity".
    std::string parentNames() const;
};

/// Every kind but the root.
const std::vector<NodeKind>& nodeKinds();
/// Null if there is none of that name.
const NodeKind* findNodeKind(std::string_view name);

} // namespace tilth
