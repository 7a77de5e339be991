#pragma once

#include "documents/Export.h"
#include "io/OutputSet.h"

namespace tilth {

constexpr std::array<std::string_view, 3> meshExtensions{".glb", ".obj", ".stl"};

/// What a mesh may stray by when nothing else is asked for: too little to see.
double defaultMeshError(const GridShape& shape, Range range);

Result<MeshSummary> exportMesh(const Project& project, const ExportRequest& request, OutputSet& output,
                               const Job& job, Warnings& warnings);

} // namespace tilth
