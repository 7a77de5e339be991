#pragma once

#include "io/AssetPipe.h"
#include "io/Files.h"

namespace tilth {

bool isGltf2(std::string_view bytes);
/// Whatever of the file is not drawn, or not kept, becomes a warning. The message gives the cause only.
Result<> importGltf(const Path& file, const std::string& bytes, const std::vector<Path>& folders,
                    ImportedFile& imported);

} // namespace tilth
