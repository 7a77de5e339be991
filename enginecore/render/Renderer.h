#pragma once

#include "render/DrawList.h"
#include "render/View.h"

namespace tilth {

/// Draws a DrawList with OpenGL 3.3 core. The same context must be current whenever it is made, used or
/// destroyed.
class Renderer {
public:
    /// Fails with a message for the user if the context is too old.
    static Result<std::unique_ptr<Renderer>> create();
    ~Renderer();

    /// True when the processor stands in for a graphics card.
    bool isSoftware() const;

    /// Waits for the driver, so that a picture can be timed.
    void finish() const;

    /// Draws into a framebuffer of `view.size`, and leaves it bound.
    Result<FrameStatistics> draw(const DrawList& list, const View& view, unsigned framebuffer);

private:
    Renderer();

    struct Passes;
    std::unique_ptr<Passes> passes_;
};

} // namespace tilth
