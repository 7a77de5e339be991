#pragma once

#include "base/Grid.h"
#include "base/Id.h"
#include "base/Result.h"
#include "render/Camera.h"

#include <functional>

namespace tilth {

/// What a picture may cost.
struct Quality {
    double cellPixels = 4;     ///< About how wide a terrain cell is drawn where detail is reduced.
    int samples = 4;           ///< Per pixel.
    double resolution = 1;     ///< Below 1, a smaller picture is drawn and stretched.
    bool surfaceDetail = true; ///< Materials' pictures, waves, reflections and clouds.
    int shadowSide = 2048;     ///< Of the map of objects' shadows; 0 for none.

    bool operator==(const Quality&) const = default;
};

/// One picture to draw.
struct View {
    Camera camera;
    glm::ivec2 size{1280, 720}; ///< In device pixels.
    double pixelRatio = 1;      ///< Device pixels in one of the pixels that line widths count.
    Quality quality;
    bool culls = true;                  ///< Turning it off changes no pixel, which is how culling is tested.
    std::function<bool(Id)> highlights; ///< Says whose objects get an outline; may be empty.
    /// The pixels to draw, counted from the top left, at full resolution; all of them if it is empty.
    Window part;
    bool followsPart = false; ///< Another part of this picture was drawn last, so its shadows are ready.
    bool occludes = true;     ///< Whether culling counts on objects and rooms too.

    glm::ivec2 drawnSize() const { return part.columns > 0 ? glm::ivec2(part.columns, part.rows) : size; }

    /// Of the pixels that line widths count, at this distance ahead.
    double metresPerPixel(double depth) const { return camera.heightAtDepth(depth) * pixelRatio / size.y; }
    double aspect() const { return double(size.x) / size.y; }
};

struct FrameStatistics {
    std::int64_t trianglesDrawn = 0;
    std::int64_t trianglesTotal = 0;
    int objectsDrawn = 0;
    int objectsTotal = 0;
    int pagesUploaded = 0;
    int particles = 0;
    Warnings problems; ///< With the scene's own shaders.
    Warnings caps;     ///< What was in sight and was left out.

    /// Of another part of the same picture. What lies in both counts twice.
    void addPart(const FrameStatistics& part) {
        *this = {trianglesDrawn + part.trianglesDrawn,
                 part.trianglesTotal,
                 objectsDrawn + part.objectsDrawn,
                 part.objectsTotal,
                 pagesUploaded + part.pagesUploaded,
                 part.particles,
                 part.problems,
                 part.caps.empty() ? caps : part.caps};
    }
};

} // namespace tilth
