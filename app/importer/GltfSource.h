#pragma once

#include "Textures.h"

#include <glm/gtc/type_ptr.hpp>
#include <nlohmann/json.hpp>
#include <tiny_gltf.h>

#include <cstring>
#include <set>

namespace tilth {

/// A glTF file's content, with its accessors and materials decoded on request. Where an index or a length
/// points outside the file, members throw std::out_of_range.
class GltfSource {
public:
    using Json = nlohmann::json;

    GltfSource(const Path& file, const std::vector<Path>& folders, ImportedFile& imported)
        : file_(file), imported_(imported), textures_(nullptr, file, folders, imported) {}

    tinygltf::Model model;

    Result<> load(const std::string& bytes);
    /// Each once.
    void warn(const std::string& what);

    /// As floats, vectors of them or matrices, whatever they are stored as. Components that it lacks are 1.
    template <class T>
    std::vector<T> read(int accessor) const {
        constexpr size_t floatBytes = sizeof(float);
        const std::vector<float> flat = numbersOf<float>(accessor, sizeof(T) / floatBytes);
        std::vector<T> values(flat.size() * sizeof(float) / sizeof(T));
        std::memcpy(static_cast<void*>(values.data()), flat.data(), flat.size() * sizeof(float));
        return values;
    }
    std::vector<std::uint32_t> readIndices(int accessor) const;

    /// Its maps name the file's own sets of coordinates, which may be more than two.
    Material material(int index);

    static Json jsonOf(const tinygltf::ExtensionMap& extensions);

private:
    template <class T>
    std::vector<T> numbersOf(int accessor, size_t components) const;
    SharedTexture picture(int image);
    TextureMap mapOf(int texture, int uvSet, const Json& extensions);
    TextureMap mapOf(const Json& reference);
    void applyExtensions(Json extensions, Material& material);

    const Path& file_;
    ImportedFile& imported_;
    TextureFinder textures_;
    std::map<int, SharedTexture> pictures_;
};

} // namespace tilth
