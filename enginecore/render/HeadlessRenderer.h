#pragma once

#include "render/Renderer.h"

namespace tilth {

/// A Renderer with an EGL context of its own, which needs no display. Use one at a time, and only on the
/// thread that made it.
class HeadlessRenderer {
public:
    static Result<std::unique_ptr<HeadlessRenderer>> create();
    ~HeadlessRenderer();

    Result<Picture> draw(const DrawList& list, const View& view);
    Renderer& renderer() { return *renderer_; }

private:
    HeadlessRenderer() = default;

    void* display_ = nullptr;
    void* context_ = nullptr;
    std::unique_ptr<Renderer> renderer_;
};

} // namespace tilth
