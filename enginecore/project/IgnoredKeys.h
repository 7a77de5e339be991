#pragma once

#include "project/Project.h"

namespace tilth {

/// Why a parameter has no effect as things stand, such as "type is slope". Empty if it has one.
std::string whyIgnored(const Project& project, const Settings& settings, const Parameter& parameter);

/// Tells of each given key that has no effect on `node`, and of each other key that followed from them.
void explainChanges(const Project& project, const Node& node, const Settings& before,
                    const std::vector<Assignment>& given, Warnings& warnings);

} // namespace tilth
