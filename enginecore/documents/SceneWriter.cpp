#include "documents/SceneXml.h"

#include "base/Text.h"

#include <pugixml.hpp>

#include <sstream>

namespace tilth {
namespace {

void setAttribute(pugi::xml_node element, std::string_view name, const std::string& value) {
    element.append_attribute(std::string(name).c_str()).set_value(value.c_str());
}

void writeParameters(pugi::xml_node element, const Settings& settings, std::string_view dataFolder) {
    for (const Parameter& parameter : settings.kind().parameters) {
        const Value value = settings.get(parameter);
        if (const auto* vector = std::get_if<glm::dvec3>(&value)) {
            const pugi::xml_node child = element.append_child(std::string(parameter.key).c_str());
            for (int axis = 0; axis < 3; ++axis)
                setAttribute(child, std::string(1, char('x' + axis)), formatNumber((*vector)[axis]));
        } else if (const auto* blob = std::get_if<SharedBlob>(&value); blob && *blob) {
            setAttribute(element, parameter.key, fmt::format("{}/{}", dataFolder, (*blob)->name));
        } else {
            setAttribute(element, parameter.key, parameter.format(value));
        }
    }
}

void writeNode(pugi::xml_node parent, const Project& project, const Node& node, std::string_view dataFolder) {
    pugi::xml_node element = parent.append_child(std::string(node.kind().name).c_str());
    if (node.id == Id::Root)
        setAttribute(element, "version", std::to_string(sceneFormatVersion));
    else
        setAttribute(element, "name", node.name);
    writeParameters(element, node.settings, dataFolder);
    for (const Node* child : project.children(node.id))
        writeNode(element, project, *child, dataFolder);
    if (!node.foreign)
        return;
    for (const auto& [owner, name, value] : node.foreign->attributes)
        setAttribute(owner.empty() ? element : element.child(owner.c_str()), name, value);
    for (const std::string& xml : node.foreign->children)
        element.append_buffer(xml.data(), xml.size(),
                              pugi::parse_default | pugi::parse_comments | pugi::parse_fragment,
                              pugi::encoding_utf8);
}

} // namespace

std::string formatScene(const Project& project, std::string_view dataFolder) {
    pugi::xml_document document;
    writeNode(document, project, project.root(), dataFolder);
    std::ostringstream text;
    text << "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n";
    document.save(text, "  ", pugi::format_indent | pugi::format_no_declaration, pugi::encoding_utf8);
    return std::move(text).str();
}

} // namespace tilth
