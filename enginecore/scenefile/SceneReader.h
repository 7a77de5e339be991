#pragma once

#include "base/Job.h"
#include "scenefile/SceneSources.h"
#include <istream>

namespace tilth {

/// What a scene's XML holds, before it is a Project.
struct ReadNodes {
    std::vector<Node> nodes; ///< As Project's constructor takes them.
    /// What has no effect, and the first place where that stands.
    std::vector<std::pair<std::string, std::string>> unknowns;
    bool numbersTopLevel =
        false; ///< A node of the top level had no name, and got one by counting its siblings.
};

/// From the root element of sources that are open.
Result<ReadNodes> readNodes(const SceneSources& sources, const SceneSources::Piece& root, const Job& job);

/// The same as readNodes() gives for the whole text, a part at a time, since all the XML of a large scene
/// would take several times the memory of its nodes. It gives nothing for a small file, one that is not laid
/// out as Tilth saves it, or one with anything wrong, which are then read whole.
std::optional<ReadNodes> readNodesInParts(std::istream& xml, const Path& file, const SceneRoot& surroundings,
                                          const Job& job);

/// A large scene that Tilth saved is never in memory as a whole.
Result<Project> readScene(const Path& file, const Path& realFile, Warnings& warnings, const Job& job);

} // namespace tilth
