#pragma once

#include "exporters/Export.h"
#include "io/GlbWriter.h"

namespace tilth {

/// Adds the entities, cameras, lights and scatter that are not hidden, as they stand at time 0 and with their
/// clips, and gives their triangles.
Result<size_t> addSceneNodes(GltfScene& scene, const Query& query, const ExportRequest& request,
                             Warnings& warnings);

/// A table with a row for each copy that the visible scatter stands on the ground, in the world's frame.
Result<> exportScatter(const Query& query, const ExportRequest& request, OutputSet& output,
                       ExportReport& report);

/// Saves a scene that needs nothing outside itself and NAME.data: models and pictures are copied there, and
/// includes are written out.
Result<> exportGathered(const Query& query, const ExportRequest& request, OutputSet& output,
                        ExportReport& report);

/// Into the user's own folder, with all that it needs. It replaces one of their own of that name.
Result<Path> savePreset(const Query& query, std::string_view name, Warnings& warnings);

} // namespace tilth
