#include "io/Xml.h"

#include "base/Text.h"

namespace tilth {

Result<> XmlFile::parse(std::string_view bytes) {
    text_ = xmlToUtf8(bytes);
    const auto parsed =
        document_.load_buffer(text_.data(), text_.size(), pugi::parse_default, pugi::encoding_utf8);
    if (!parsed)
        return fail("line {}: the XML is damaged or cut short: {}", lineAt(text_, parsed.offset),
                    lowerCase(parsed.description()));
    return {};
}

std::string XmlFile::placeOf(pugi::xml_node node) const {
    return fmt::format("line {}", lineAt(text_, node.offset_debug()));
}

std::string_view localName(pugi::xml_node node) {
    const std::string_view name = node.name();
    return name.substr(name.find(':') + 1);
}

pugi::xml_node childNamed(pugi::xml_node parent, std::string_view name) {
    return parent.find_child([&](pugi::xml_node child) { return localName(child) == name; });
}

std::vector<pugi::xml_node> descendantsNamed(pugi::xml_node parent, std::string_view name) {
    std::vector<pugi::xml_node> found;
    parent.find_node([&](pugi::xml_node node) {
        if (localName(node) == name)
            found.push_back(node);
        return false;
    });
    return found;
}

} // namespace tilth
