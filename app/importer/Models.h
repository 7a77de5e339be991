#pragma once

#include "io/AssetPipe.h"
#include "io/Files.h"

namespace tilth {

/// Fills `imported`, through TinyGLTF or Assimp. The message gives the cause only.
Result<> importModel(const Path& file, const std::string& type, const std::vector<Path>& folders,
                     ImportedFile& imported);

} // namespace tilth
