#pragma once

#include "base/Job.h"
#include "io/AssetPipe.h"
#include "io/Files.h"

#include <array>

namespace tilth {

// Both read in a process of their own, tilth-importer, so that no file can crash or hang the caller. Messages
// name the file.

/// `type`, such as "md2", is tried if the file's name and content do not tell. Textures are looked for beside
/// it, and then in `folders`.
Result<ImportedFile> readModel(const Path& file, const std::string& type, const std::vector<Path>& folders,
                               const Job& job);
Result<SharedTexture> readTexture(const Path& file, const Job& job);

constexpr std::array<std::string_view, 10> modelExtensions{".glb", ".gltf", ".obj", ".fbx", ".dae",
                                                           ".stl", ".ply",  ".3ds", ".lwo", ".md2"};

} // namespace tilth
