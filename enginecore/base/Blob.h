#pragma once

#include "base/Hash.h"
#include "base/Result.h"

#include <fmt/format.h>

#include <memory>
#include <span>
#include <string>

namespace tilth {

/// Binary data that a project owns, such as imported elevation. It is saved beside the scene.
struct Blob {
    std::string name; ///< A digest of the bytes, and an extension.
    std::string bytes;
};

using SharedBlob = std::shared_ptr<const Blob>;

inline SharedBlob makeBlob(std::string bytes, std::string_view extension) {
    std::string name = fmt::format("{:016x}{}", Hash().add(bytes).value(), extension);
    return std::make_shared<const Blob>(Blob{std::move(name), std::move(bytes)});
}

inline SharedBlob makeFloatBlob(std::span<const float> values) {
    return makeBlob({reinterpret_cast<const char*>(values.data()), values.size_bytes()}, ".f32");
}

inline std::span<const float> floatsIn(const Blob& blob) {
    return {reinterpret_cast<const float*>(blob.bytes.data()), blob.bytes.size() / sizeof(float)};
}

/// No blob at all passes too.
inline Result<> checkFloatGrid(const SharedBlob& blob, int columns, int rows) {
    const size_t expected = size_t(columns) * rows * sizeof(float);
    if (blob && blob->bytes.size() != expected)
        return fail("{} x {} values take {} bytes, but the file has {}", columns, rows, expected,
                    blob->bytes.size());
    return {};
}

} // namespace tilth
