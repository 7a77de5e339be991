#pragma once

#include "exporters/Export.h"

namespace tilth {

/// What a mesh may stray by when nothing else is asked for: too little to see.
double defaultMeshError(const GridShape& shape, Range range);

Result<> exportMesh(const Query& query, const ExportRequest& request, OutputSet& output,
                    ExportReport& report);
Result<std::string> describeMesh(const Project& project, std::string_view extension);

Result<> exportRoads(const Query& query, const ExportRequest& request, OutputSet& output,
                     ExportReport& report);
Result<std::string> describeRoads(const Project& project, std::string_view extension);

} // namespace tilth
