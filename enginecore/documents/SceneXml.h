#pragma once

#include "io/Files.h"
#include "project/Project.h"

// Scene XML, as docs/scene-xml.md describes it.
namespace tilth {

constexpr int sceneFormatVersion = 1;

/// `file` is named in messages, and other files are looked for from there. It may be empty.
Result<Project> parseScene(std::string_view xml, const Path& file, Warnings& warnings);
/// Names other files as seen from `file`; with none, by their whole paths.
std::string formatScene(const Project& project, const Path& file = {});

} // namespace tilth
