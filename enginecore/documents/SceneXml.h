#pragma once

#include "io/Files.h"
#include "project/Project.h"

// Scene XML, as docs/scene-xml.md describes it.
namespace tilth {

constexpr int sceneFormatVersion = 1;

/// `file` is named in messages, and data files are looked for beside it.
Result<Project> parseScene(std::string_view xml, const Path& file, Warnings& warnings);

/// Refers to each blob as `dataFolder`/its name.
std::string formatScene(const Project& project, std::string_view dataFolder = "data");

} // namespace tilth
