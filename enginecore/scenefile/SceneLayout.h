#pragma once

#include "project/Project.h"

namespace tilth {

// Where a node's parameters stand in its XML. A path names an element below the node's own, such as
// "model/geometry/mesh". A step such as "image:top" tells one of several like elements from the others.

/// Its attributes are those of one clip, and it is repeated for each.
constexpr std::string_view clipPath = "model/geometry/mesh/animation";

/// Empty for an attribute of the node's own element.
std::string_view elementOf(const Parameter& parameter);
std::string_view attributeOf(const Parameter& parameter);
/// True for the path itself too.
bool liesIn(std::string_view path, std::string_view outer);

/// Covers what an include at `path` would stand for: with an empty path, the node and all that it holds.
std::uint64_t digestOfPart(const Project& project, const Node& node, std::string_view path);

} // namespace tilth
