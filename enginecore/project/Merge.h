#pragma once

#include "project/Project.h"

namespace tilth {

/// Carries what `changed` did to `start` over to `now`, which came from `start` by other edits. Where both
/// set the same key, `changed` wins. What `now` has removed stays removed.
Result<Project> withChangesOf(Project now, const Project& start, const Project& changed);

} // namespace tilth
