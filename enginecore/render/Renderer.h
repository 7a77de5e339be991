#pragma once

#include "base/Job.h"
#include "render/DrawList.h"
#include "render/View.h"

namespace tilth {

struct MirrorPlane;

struct Picture {
    Image image;
    FrameStatistics statistics;
};

/// Draws a DrawList with OpenGL 3.3 core. The same context must be current whenever it is made, used or
/// destroyed.
class Renderer {
public:
    /// Fails with a message for the user if the context is too old.
    static Result<std::unique_ptr<Renderer>> create();
    ~Renderer();

    /// Draws a frame that goes nowhere, and waits for it. For timing.
    Result<FrameStatistics> rehearse(const DrawList& list, const View& view);

    /// True when the processor stands in for a graphics card.
    bool isSoftware() const;
    /// Whether TILTH_GL_DEBUG is set, which prints the driver's name and warnings.
    static bool isDebugged();

    /// Waits for the driver, so that a picture can be timed.
    void finish() const;

    /// Draws into a framebuffer of `view.drawnSize()`, and leaves it bound.
    Result<FrameStatistics> draw(const DrawList& list, const View& view, unsigned framebuffer);
    /// The same into one of `view.size`, of which it leaves all but the view's part as it was.
    Result<FrameStatistics> drawPart(const DrawList& list, const View& view, unsigned framebuffer);
    /// Part by part, so that no driver limits its size. The job's progress is reported between them.
    Result<Picture> picture(const DrawList& list, View view, const Job& job = {});
    static constexpr int largestPicture = 16'384; ///< A side.

private:
    Renderer();

    /// `mirror` is the one that the view looks into, or null. `mirrors` are the pictures that others show.
    Result<FrameStatistics> drawScene(const DrawList& list, const View& view, unsigned framebuffer,
                                      const MirrorPlane* mirror, std::map<Id, unsigned> mirrors);

    struct Passes;
    std::unique_ptr<Passes> passes_;
};

} // namespace tilth
