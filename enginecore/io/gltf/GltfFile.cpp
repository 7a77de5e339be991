#include "io/gltf/GltfFile.h"

#include "base/Hash.h"

#include <cstring>

namespace tilth {

int GltfFile::push(const char* list, Json entry) {
    json[list].push_back(std::move(entry));
    return int(json[list].size()) - 1;
}

int GltfFile::pushOnce(const char* list, Json entry) {
    const auto [known, isNew] = entries_.try_emplace(list + entry.dump());
    return isNew ? known->second = push(list, std::move(entry)) : known->second;
}

void GltfFile::use(const std::string& extension, bool isRequired) {
    used_.insert(extension);
    if (isRequired)
        required_.insert(extension);
}

int GltfFile::addView(std::string_view bytes, Use use) {
    Json view{{"buffer", 0}, {"byteOffset", bytes_.size()}, {"byteLength", bytes.size()}};
    if (use != Use::Other)
        view["target"] = use;
    bytes_.append(bytes).append(-bytes.size() % 4, '\0');
    return push("bufferViews", std::move(view));
}

int GltfFile::addNumbers(std::string_view bytes, int componentType, size_t components, size_t count, Use use,
                         bool withBounds) {
    const auto [known, isNew] = accessors_.try_emplace(
        Hash().add(bytes).add(componentType).add(components).add(int(use)).add(withBounds).value());
    if (!isNew)
        return known->second;
    Json accessor{{"bufferView", addView(bytes, use)},
                  {"componentType", componentType},
                  {"count", count},
                  {"type", components == 1    ? "SCALAR"
                           : components == 16 ? "MAT4"
                                              : fmt::format("VEC{}", components)}};
    for (size_t component = 0; withBounds && component < components; ++component) {
        float least = INFINITY;
        float most = -INFINITY;
        for (size_t index = 0; index < count; ++index) {
            float value = 0;
            std::memcpy(&value, &bytes[(index * components + component) * sizeof value], sizeof value);
            least = std::min(least, value);
            most = std::max(most, value);
        }
        accessor["min"].push_back(least);
        accessor["max"].push_back(most);
    }
    return known->second = push("accessors", std::move(accessor));
}

Result<std::string> GltfFile::finish() {
    if (!bytes_.empty())
        push("buffers", {{"byteLength", bytes_.size()}});
    if (!used_.empty())
        json["extensionsUsed"] = used_;
    if (!required_.empty())
        json["extensionsRequired"] = required_;
    std::string text = json.dump();
    text.append(-text.size() % 4, ' ');
    const size_t length = 20 + text.size() + (bytes_.empty() ? 0 : 8 + bytes_.size());
    if (length > UINT32_MAX)
        return fail("a GLB file holds at most 4 GB; allow a larger --error");
    const auto word = [](size_t number) {
        const auto value = std::uint32_t(number);
        return std::string(reinterpret_cast<const char*>(&value), sizeof value);
    };
    const std::string head = "glTF" + word(2) + word(length) + word(text.size()) + "JSON" + text;
    bytes_.insert(0, bytes_.empty() ? head : head + word(bytes_.size()) + "BIN" + '\0');
    return std::move(bytes_);
}

} // namespace tilth
