#include "project/Names.h"

#include "base/Limits.h"

#include <algorithm>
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
    std::vector<const Node*> matches = project.named(name);
    // A name may hold slashes too, so any of them may be the one before it.
    for (size_t slash = name.find('/'); slash != std::string_view::npos; slash = name.find('/', slash + 1))
        for (const Node* node : project.named(name.substr(slash + 1)))
            if (const std::string path = pathOf(project, *node); name == path || name == '/' + path)
                matches.push_back(node);
    if (matches.size() == 1)
        return matches.front();
    if (matches.empty()) {
        const std::vector<const Node*> nodes =
            project.between(Id{std::uint64_t(Id::Root) + 1}, Id{UINT64_MAX});
        return fail("nothing in the scene is named '{}'; it has {}", name,
                    nodes.empty() ? "no nodes" : listOfPaths(project, nodes));
    }
    return fail("{} nodes are named '{}'; give one's path, with / in front for the top level: {}",
                matches.size(), name, listOfPaths(project, matches));
}

std::string freeName(const Project& project, std::string_view wanted) {
    if (project.named(wanted).empty())
        return std::string(wanted);
    if (const size_t end = wanted.find_last_not_of("0123456789");
        end > 0 && end < wanted.size() - 1 && wanted[end] == '-')
        wanted = wanted.substr(0, end);
    const auto numbered = [&](size_t number) { return fmt::format("{}-{}", wanted, number); };
    // Numbers are mostly taken in a run from 2, whose end is found by doubling and halving.
    size_t taken = 1;
    size_t vacant = 2;
    for (; !project.named(numbered(vacant)).empty(); vacant *= 2)
        taken = vacant;
    while (vacant - taken > 1)
        (project.named(numbered((taken + vacant) / 2)).empty() ? vacant : taken) = (taken + vacant) / 2;
    return numbered(vacant);
}

} // namespace tilth
