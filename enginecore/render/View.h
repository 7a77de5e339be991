#pragma once

#include "render/Camera.h"

namespace tilth {

/// What a picture may cost.
struct Quality {
    double cellPixels = 4; ///< About how wide a terrain cell is drawn where detail is reduced.
    int samples = 4;       ///< Per pixel.
    double resolution = 1; ///< Below 1, a smaller picture is drawn and stretched.

    /// For a moving camera on a software renderer.
    static Quality draft() { return {12, 1, 0.6}; }
    bool operator==(const Quality&) const = default;
};

/// One picture to draw.
struct View {
    Camera camera;
    glm::ivec2 size{1280, 720}; ///< In device pixels.
    double pixelRatio = 1;      ///< Device pixels in one of the pixels that line widths count.
    Quality quality;

    double aspect() const { return double(size.x) / size.y; }
};

struct FrameStatistics {
    std::int64_t trianglesDrawn = 0;
    std::int64_t trianglesTotal = 0;
    int objectsDrawn = 0;
    int objectsTotal = 0;
    int pagesUploaded = 0;
};

} // namespace tilth
