#pragma once

#include "base/Job.h"
#include "io/Files.h"
#include "project/Project.h"

namespace tilth {

/// The extension of `file` picks the format.
struct ExportRequest {
    Path file;
    std::optional<std::string> map; ///< Heights, if left out.
    std::optional<glm::ivec2> size; ///< Samples over the whole terrain; its own, if left out.
    std::optional<Range> range; ///< The heights that 0 and 65535 stand for; the terrain's own, if left out.
};

struct RasterSummary {
    int columns = 0;
    int rows = 0;
    Range range;
};

struct ExportReport {
    std::vector<Path> files;
    std::optional<RasterSummary> raster;
    Warnings warnings;
};

/// Every file appears whole, or none does.
Result<ExportReport> exportProject(const Project& project, const ExportRequest& request, const Job& job);

} // namespace tilth
