#pragma once

#include "base/Job.h"
#include "base/Material.h"

#include <nlohmann/json.hpp>

#include <map>
#include <set>

// For this module's sources only.
namespace tilth {

/// A glTF file while it is written: its JSON, and the bytes that its accessors point into.
class GltfFile {
public:
    using Json = nlohmann::json;
    enum class Use { Other = 0, Vertices = 34962, Indices = 34963 };

    explicit GltfFile(const Job& job) : job_(job.silent()) {}

    Json json{{"asset", {{"generator", "Tilth"}, {"version", "2.0"}}}};

    /// To a list such as "nodes". Gives its index.
    int push(const char* list, Json entry);
    /// The same, unless an equal entry is there.
    int pushOnce(const char* list, Json entry);
    void use(const std::string& extension, bool isRequired = false);

    /// Of floats, 32-bit indices or 16-bit joints. Equal values share their bytes.
    template <class T>
    int addAccessor(std::span<const T> values, Use use, bool withBounds = false) {
        constexpr bool isJoints = std::is_same_v<T, glm::u16vec4>;
        constexpr int componentType = isJoints ? 5123 : std::is_integral_v<T> ? 5125 : 5126;
        return addNumbers({reinterpret_cast<const char*>(values.data()), values.size_bytes()}, componentType,
                          isJoints ? 4 : sizeof(T) / 4, values.size(), use, withBounds);
    }
    /// Of what `get` gives for each value.
    template <class Values, class Get>
    int addAccessor(const Values& values, Use use, Get get, bool withBounds = false) {
        std::vector<std::remove_cvref_t<std::invoke_result_t<Get, decltype(values[0])>>> mapped(
            values.size());
        std::ranges::transform(values, mapped.begin(), get);
        return addAccessor(std::span(std::as_const(mapped)), use, withBounds);
    }

    /// `name` is for one that has none.
    Result<int> addMaterial(const Material& material, std::string_view name);

    Result<std::string> finish();

private:
    int addView(std::string_view bytes, Use use);
    int addNumbers(std::string_view bytes, int componentType, size_t components, size_t count, Use use,
                   bool withBounds);
    Result<Json> referenceTo(const TextureMap& map);
    Result<Json> extensionsOf(const Material& material);

    Job job_;
    std::string bytes_;
    std::map<std::uint64_t, int> accessors_;
    std::map<std::string, int> entries_;
    std::map<const Texture*, int> images_;
    std::set<std::string> used_;
    std::set<std::string> required_;
};

template <glm::length_t Count, class T>
GltfFile::Json listOf(glm::vec<Count, T> vector) {
    return std::vector<T>(&vector[0], &vector[0] + Count);
}

} // namespace tilth
