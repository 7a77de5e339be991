#pragma once

#include "base/Id.h"
#include "base/Job.h"
#include "project/Project.h"

namespace tilth {

/// Lets entities fall as rigid bodies, whatever their mass, and sensors as small boxes, and keeps where they
/// come to rest. All else stays put.
Result<Project> settleNodes(const Project& project, const std::vector<Id>& ids, const Job& job,
                            Warnings& warnings);

} // namespace tilth
