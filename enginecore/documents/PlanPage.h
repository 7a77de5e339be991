#pragma once

#include "base/Job.h"
#include "project/Project.h"

namespace tilth {

/// The printed plan: one HTML file that needs no other.
Result<std::string> planPage(const Project& project, std::string_view title, const Job& job,
                             Warnings& warnings);

} // namespace tilth
