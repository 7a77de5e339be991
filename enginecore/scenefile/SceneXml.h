#pragma once

#include "base/Job.h"
#include "io/Files.h"
#include "project/Project.h"

// Scene XML, as docs/scene-xml.md describes it.
namespace tilth {

constexpr int sceneFormatVersion = 2;

/// `file` is named in messages, and other files are looked for from there. It may be empty.
Result<Project> parseScene(std::string xml, const Path& file, Warnings& warnings, const Job& job = {});
/// Names other files as seen from `file`; with none, by their whole paths. A job that is stopped leaves it
/// unfinished.
std::string formatScene(const Project& project, const Path& file = {}, const Job& job = {});

} // namespace tilth
