#pragma once

#include "base/Asset.h"
#include "base/Result.h"

namespace tilth {

/// What tilth-importer makes of one file.
struct ImportedFile {
    std::string problem; ///< Empty if it was read.
    Asset asset;
    SharedTexture picture;          ///< Instead of the asset, for an image file.
    std::vector<std::string> files; ///< All that were read for it.
    Warnings warnings;
};

// The bytes that pass between two programs of one build. They are no file format.

std::string packImported(ImportedFile imported);
/// Refuses bytes that are cut short, or whose indices point outside their lists.
Result<ImportedFile> unpackImported(std::string_view bytes);

} // namespace tilth
