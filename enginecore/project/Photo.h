#pragma once

#include "base/Settings.h"
#include "base/StageCache.h"
#include "render/DrawList.h"

namespace tilth {

/// An image on the ground, north up.
struct Photo {
    SharedBlob image;
    double east = 0;
    double north = 0;
    double width = 1024;
    double depth = 1024;
    double opacity = 1;

    static const Kind& kind();
    /// Null if it has no image.
    Result<std::shared_ptr<const DrapedImage>> draped(StageCache& cache, const Job& job) const;
};

} // namespace tilth
