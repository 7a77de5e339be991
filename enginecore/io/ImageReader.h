#pragma once

#include "io/RasterReader.h"

namespace tilth {

/// What every OpenGL 3.3 driver in use can hold as one texture.
constexpr int largestImageSide = 4096;

struct ImageSource {
    RasterHeader header;
    /// A size below the window's averages the pixels.
    std::function<Result<Image>(const Window& window, glm::ivec2 size, const Job& job)> read;
};

Result<ImageSource> openImage(const Path& file);

/// From the bytes of a file; a larger image is shrunk to largestImageSide.
Result<Image> decodeImage(std::string_view bytes, const Job& job);

} // namespace tilth
