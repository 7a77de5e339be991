#include "scenefile/SceneLayout.h"

namespace tilth {

std::string_view elementOf(const Parameter& parameter) {
    return parameter.holds<glm::dvec3>() ? parameter.key : parameter.element;
}

std::string_view attributeOf(const Parameter& parameter) {
    return parameter.attribute.empty() ? parameter.key : parameter.attribute;
}

bool liesIn(std::string_view path, std::string_view outer) {
    return outer.empty() ||
           (path.starts_with(outer) &&
            (path.size() == outer.size() || path[outer.size()] == '/' || path[outer.size()] == ':'));
}

std::uint64_t digestOfPart(const Project& project, const Node& node, std::string_view path) {
    Hash hash;
    for (const Parameter& parameter : node.kind().parameters)
        if (liesIn(elementOf(parameter), path) ||
            liesIn(path, elementOf(parameter).empty() ? "/" : elementOf(parameter)))
            hash.add(node.settings.text(parameter));
    if (!path.empty())
        return hash.value();
    hash.add(node.name);
    for (const Node* child : project.children(node.id))
        hash.add(child->kind().name).add(digestOfPart(project, *child, {}));
    return hash.value();
}

} // namespace tilth
