#include "project/Names.h"

#include <set>

namespace tilth {
namespace {

std::string listOfPaths(const Project& project, const std::vector<const Node*>& nodes) {
    constexpr size_t most = 12;
    std::vector<std::string> paths;
    for (size_t index = 0; index < std::min(nodes.size(), most); ++index)
        paths.push_back(pathOf(project, *nodes[index]));
    return fmt::format("{}{}", fmt::join(paths, ", "), nodes.size() > most ? ", ..." : "");
}

} // namespace

std::string pathOf(const Project& project, const Node& node) {
    if (node.parent == Id::Root || node.parent == Id::None)
        return node.name;
    return pathOf(project, *project.find(node.parent)) + '/' + node.name;
}

Result<const Node*> findByName(const Project& project, std::string_view name) {
    std::vector<const Node*> nodes = project.all();
    nodes.erase(nodes.begin());
    std::vector<const Node*> matches;
    for (const Node* node : nodes)
        if (name.ends_with(node->name) &&
            (name == node->name || name == pathOf(project, *node) || name == '/' + pathOf(project, *node)))
            matches.push_back(node);
    if (matches.size() == 1)
        return matches.front();
    if (matches.empty())
        return fail("nothing in the scene is named '{}'; it has {}", name,
                    nodes.empty() ? "no nodes" : listOfPaths(project, nodes));
    return fail("{} nodes are named '{}'; give one's path, with / in front for the top level: {}",
                matches.size(), name, listOfPaths(project, matches));
}

std::string freeName(const Project& project, const Kind& kind) {
    std::set<std::string_view> taken;
    for (const Node* node : project.all(kind))
        taken.insert(node->name);
    std::string name(kind.name);
    for (size_t number = taken.size() + 1; taken.contains(name); ++number)
        name = fmt::format("{}-{}", kind.name, number);
    return name;
}

} // namespace tilth
