#pragma once

#include "project/Project.h"

namespace tilth {

/// What a scene starts as when nothing else is asked for: one Perlin layer, named noise.
constexpr std::string_view defaultPreset = "hills";

std::vector<std::string> presetNames();
Result<Project> loadPreset(std::string_view name);

} // namespace tilth
