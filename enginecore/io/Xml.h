#pragma once

#include "io/Files.h"

#include <pugixml.hpp>

// For this module's sources only.
namespace tilth {

/// Someone else's XML, in any common encoding. Messages name the line, and not the file.
class XmlFile {
public:
    Result<> parse(std::string_view bytes);

    pugi::xml_node root() const { return document_.document_element(); }
    std::string placeOf(pugi::xml_node node) const;

private:
    std::string text_;
    pugi::xml_document document_;
};

/// Without any namespace prefix.
std::string_view localName(pugi::xml_node node);
pugi::xml_node childNamed(pugi::xml_node parent, std::string_view name);
/// At any depth, in the order of the file.
std::vector<pugi::xml_node> descendantsNamed(pugi::xml_node parent, std::string_view name);

} // namespace tilth
