#pragma once

#include "geo/Georeference.h"
#include "project/Project.h"

namespace tilth {

/// For a project whose ground was replaced: moves what was placed in the frame `old` so that it keeps its
/// place on the earth. Nothing is removed: what cannot, or misses the new terrain, is named in a warning.
Result<Project> relocate(Project project, const Georeference& old, Warnings& warnings);

} // namespace tilth
