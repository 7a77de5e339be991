#pragma once

#include "base/Job.h"
#include "io/table/Columns.h"
#include "project/Project.h"

namespace tilth {

struct LayerRequest {
    std::string name;
    Path file;
    std::string column;             ///< May be empty if there is only one to choose.
    std::optional<std::string> crs; ///< Of points and polygons whose file names none.
    TableOptions tables;

    /// From NAME=FILE or NAME=FILE:COLUMN.
    static Result<LayerRequest> parse(std::string_view text);
};

struct ImportedLayer {
    Project project;
    std::string origin;
    size_t points = 0; ///< Of a log, as are these two.
    size_t outliers = 0;
    double error = NAN;
};

/// Adds a map layer from a raster, polygons or a log of points, or replaces the one of that name.
Result<ImportedLayer> importLayer(const Project& project, const LayerRequest& request, const Job& job,
                                  Warnings& warnings);

} // namespace tilth
