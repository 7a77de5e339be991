#pragma once

#include "base/Hash.h"

#include <fmt/format.h>

#include <memory>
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

} // namespace tilth
