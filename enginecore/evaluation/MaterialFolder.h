#pragma once

#include "base/Job.h"
#include "io/Files.h"
#include "nature/GroundTexture.h"

namespace tilth {

/// A ground material from a folder of pictures, named as ambientCG and Poly Haven name them.
struct MaterialFolder {
    SharedGroundTexture texture; ///< The placeholder, if its colour could not be read.
    Warnings warnings;
    std::vector<FileStamp> stamps;

    /// Only cancelling fails.
    static Result<MaterialFolder> read(const Path& folder, const Job& job);
    /// Those that it would read.
    static std::vector<Path> picturesIn(const Path& folder);
    const std::vector<FileStamp>& files() const { return stamps; }
    size_t bytes() const { return texture->bytes(); }
};

} // namespace tilth
