#pragma once

#include "io/Files.h"
#include "project/Project.h"

namespace tilth {

/// What a scene starts as when nothing else is asked for: one Perlin layer, named noise.
constexpr std::string_view defaultPreset = "plain";

/// The built-in ones, and then the user's own.
std::vector<std::string> presetNames();
Result<Project> loadPreset(std::string_view name, Warnings* warnings = nullptr);
/// Where the user's own preset of that name is kept.
Path ownPreset(std::string_view name);

} // namespace tilth
