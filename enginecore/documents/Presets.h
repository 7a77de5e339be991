#pragma once

#include "base/Job.h"
#include "io/Files.h"
#include "project/Project.h"

namespace tilth {

/// What a scene starts as when nothing else is asked for: one Perlin layer, named noise.
constexpr std::string_view defaultPreset = "hills";

/// The built-in ones, and then the user's own.
std::vector<std::string> presetNames();
Result<Project> loadPreset(std::string_view name, Warnings* warnings = nullptr);
/// Into the user's own folder, with all that it needs. It replaces one of their own of that name.
Result<Path> savePreset(const Project& project, std::string_view name, const Job& job, Warnings& warnings);

} // namespace tilth
