#pragma once

#include "io/AssetPipe.h"
#include "io/Files.h"

#include <map>

struct aiScene; // NOLINT(readability-identifier-naming): it is Assimp's.

namespace tilth {

/// PNG, JPEG, WebP, BMP, TGA, GIF or PSD. A large one is halved until every driver can hold it.
Result<SharedTexture> decodeTexture(const std::string& bytes);
Result<SharedTexture> importTexture(const Path& file);

/// Finds the pictures that a model names, wherever the paths of its author's machine point.
class TextureFinder {
public:
    /// `scene` holds the pictures within a file that Assimp read; null for others.
    TextureFinder(const aiScene* scene, const Path& model, std::vector<Path> folders, ImportedFile& imported);

    /// Null, with a warning, if it is missing or broken.
    SharedTexture named(const std::string& reference);
    /// The picture with the model's own name, which is how an MD2 comes with its skin; null if there is none.
    SharedTexture namesake();

private:
    std::optional<Path> locate(std::string reference) const;
    Result<SharedTexture> load(const std::string& reference);

    const aiScene* scene_;
    Path model_;
    std::vector<Path> folders_;
    ImportedFile& imported_;
    std::map<std::string, SharedTexture> known_;
};

} // namespace tilth
