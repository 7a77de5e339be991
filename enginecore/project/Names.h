#pragma once

#include "project/Project.h"

namespace tilth {

/// Such as "terrain/noise".
std::string pathOf(const Project& project, const Node& node);

/// By name or by path. A name that several nodes share is refused with their paths.
Result<const Node*> findByName(const Project& project, std::string_view name);

/// That name, with a number if it is taken.
std::string freeName(const Project& project, std::string_view wanted);

} // namespace tilth
