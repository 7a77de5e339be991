#pragma once

#include "io/Files.h"
#include "project/Project.h"

#include <set>

namespace tilth {

// The models and pictures that nodes name. In a project each is an absolute path, or a built-in model.

/// False for an empty text, a built-in model or material, and any value of a parameter that is not for files.
bool namesFile(const Parameter& parameter, const Value& value);
/// In the first of the folders that has it, or else where it would be in the first.
Path findFile(const Path& name, const std::vector<Path>& folders);
/// Looks for relative names in the scene's folders, and then in the working folder.
Settings withFilesFound(const Project& project, Settings settings);
/// Replaces each file that is read by what `change` gives for it.
Project withFilesChanged(const Project& project, const std::function<Path(const Path&)>& change);

struct Relinked {
    Project project;
    int found = 0;
    std::set<Path> missing;
};
/// Looks for each missing file by its name, in `folder` and below it.
Result<Relinked> relink(const Project& project, const Path& folder);

} // namespace tilth
