#pragma once

#include "io/Files.h"
#include "io/OutputSet.h"
#include "project/Project.h"

namespace tilth {

Result<Project> loadScene(const Path& file, Warnings& warnings);

/// All or nothing. Binary data goes to NAME.data/ under names made from its content, and the XML is renamed
/// into place last, so the old scene stays whole until the new one is. Data that nothing needs any more is
/// then removed.
Result<std::vector<Path>> saveScene(const Project& project, const Path& file);

/// The same, as the last part of a larger set of files.
Result<> addScene(OutputSet& output, const Project& project, const Path& file);

} // namespace tilth
