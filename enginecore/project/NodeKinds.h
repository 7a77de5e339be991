#pragma once

#include "io/Files.h"
#include "project/Project.h"
#include "terrain/Terrain.h"

#include <algorithm>

namespace tilth {

/// What a scene takes from where it lies. None of it is saved.
struct SceneRoot {
    std::vector<Path>
        folders; ///< Where files are looked for: the scene's own, and then those of its engine.xml.
    glm::ivec2 pictureSize{1280, 720};

    static const Kind& kind();
};

enum class Workspace { Terrain, Scene, Sensors, Physics };

/// How a node that is chosen from the Add menu comes into the project.
enum class Arrival {
    Unlisted, ///< An import or a tool makes it.
    AsItIs,
    InView,          ///< At the middle of the view, beside what stands there.
    OnMap,           ///< The same, by its keys east and north.
    InSelected,      ///< The selected node holds it.
    BetweenSelected, ///< It links the selected bodies.
};

/// One entry of the Add menu.
struct Offer {
    std::string name; ///< Of the new node.
    Settings settings;
    std::string label;     ///< The name in words, if left out.
    std::string_view menu; ///< Its kind's, if left out.
};

/// Where nodes of one kind may stand in a project, and how the editor presents them.
struct NodeKind {
    const Kind* kind;
    std::vector<const Kind*> parents; ///< The first is the usual one.
    bool single = false;              ///< A project has at most one.
    /// In which it is worked on; selecting it goes to the first. With none, any will do.
    std::vector<Workspace> workspaces;
    Arrival arrival = Arrival::Unlisted;
    std::string_view menu;                      ///< Within the Add menu; empty for its top.
    std::vector<Offer> (*variants)() = nullptr; ///< If left out, it is offered once, with its defaults.

    /// With nothing left out.
    std::vector<Offer> offers() const;
    /// Its own, or else that of the first kind in its menu, or of its workspace.
    std::string_view icon() const;

    bool mayStandIn(const Kind& parent) const { return std::ranges::count(parents, &parent) > 0; }
    /// For messages, such as "scene, group or entity".
    std::string parentNames() const;
};

/// Every kind but the root.
const std::vector<NodeKind>& nodeKinds();
/// Null if there is none of that name.
const NodeKind* findNodeKind(std::string_view name);

/// Where to begin on a scene that was just opened.
Workspace workspaceFor(const Project& project);

/// What a workspace shows while nothing of it is selected; Id::None if nothing.
Id subjectOf(const Project& project, Workspace workspace);

} // namespace tilth
