#pragma once

#include "io/RasterReader.h"

namespace tilth {

/// What every OpenGL 3.3 driver in use can hold as one texture.
constexpr int largestImageSide = 4096;

struct ImageSource {
    RasterHeader header;
    /// A size below the window's averages the pixels.
    std::function<Result<Image>(const Window& window, glm::ivec2 size, const Job& job)> read;
    Warnings remarks; ///< What was assumed about its bands and their brightness.
};

Result<ImageSource> openImage(const Path& file);
/// The same for a picture of the land, which may have many bands of any depth. `bands` are red, green and
/// blue, counted from 1.
Result<ImageSource> openPhoto(const Path& file, std::optional<glm::ivec3> bands);

/// From the bytes of a file; a larger image is shrunk to largestImageSide.
Result<Image> decodeImage(std::string_view bytes, const Job& job);

} // namespace tilth
