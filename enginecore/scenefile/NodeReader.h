#pragma once

#include "scenefile/SceneSources.h"

#include <array>
#include <set>

namespace tilth {

/// Reads the parameters and foreign content of single nodes, without the nodes in them.
class NodeReader {
public:
    using Piece = SceneSources::Piece;
    /// What has no effect, with the reason, and where it stands.
    using Unknowns = std::vector<std::pair<std::string, Piece>>;

    NodeReader(const SceneSources& sources, Unknowns& unknowns) : sources_(sources), unknowns_(unknowns) {}

    /// The includes in the node's foreign XML have no digests yet.
    Result<Node> read(const Piece& piece, const Kind& kind);
    /// Null unless the piece is a node that may stand in one of this kind. An included scene is a group.
    static const Kind* kindOf(const Piece& piece, const Kind& parent);

private:
    Result<> readElement(const Piece& piece, const std::string& path);
    Result<> readAttributes(const Piece& piece, const std::string& path);
    Result<> readValue(const Piece& piece, const Parameter& parameter, std::string_view text);
    /// The numbers of the three named attributes; any other is kept.
    Result<glm::dvec3> readThree(const Piece& piece, const std::string& path,
                                 const std::array<std::string_view, 3>& names, glm::dvec3 numbers);
    Result<> readClip(const Piece& piece, const std::string& path);
    /// Empty if no parameter stands in such an element.
    std::string pathOfChild(const Piece& child, const std::string& parent) const;
    void keepAttribute(const Piece& piece, const std::string& path, pugi::xml_attribute attribute);
    void keepChild(const std::string& path, pugi::xml_node child);

    const SceneSources& sources_;
    Unknowns& unknowns_;

    // Of the node that is being read.
    const Kind* kind_ = nullptr;
    std::vector<Assignment> values_;
    std::vector<std::string> clips_;
    std::vector<std::string> seen_;
    ForeignXml foreign_;
};

} // namespace tilth
