#pragma once

#include "project/Project.h"
#include "spatial/Ray.h"

namespace tilth {

/// Where the user points, with no word of windows or mice, so that tools are tested without either.
struct Pointer {
    Ray ray;
    Point place{}; ///< On the ground, or on its level beyond the edge.
    bool onGround = true;
    double pixel = 1; ///< Metres that one pixel covers there.

    Id object = Id::None; ///< The owner of the mesh that is drawn there.

    static constexpr double reachInPixels = 9;
    double reach() const { return reachInPixels * pixel; }
};

/// What a tool makes of one gesture.
struct ToolStep {
    std::optional<Result<Project>> project;
    std::string label; ///< For the history.
    std::optional<Id> select;
    bool finished = false; ///< The tool has done its job, and the usual one takes over.
};

/// What a tool draws on the ground.
struct ToolMarks {
    std::vector<Point> handles;
    bool joined = false; ///< A line runs through the handles to the pointer.
};

/// Turns gestures into edits. Each gets the last committed project; a drag's steps are previews, and its last
/// one is committed. Drags that a tool does not grab move the camera.
class Tool {
public:
    virtual ~Tool() = default;

    virtual std::string hint() const = 0;
    virtual ToolMarks marks(const Project&) const { return {}; }

    virtual bool grab(const Project&, const Pointer&) { return false; }
    virtual ToolStep drag(const Project&, const Pointer&) { return {}; }
    virtual ToolStep click(const Project&, const Pointer&) { return {}; }
    /// Follows the click that it began with.
    virtual ToolStep doubleClick(const Project&, const Pointer&) { return {}; }
    /// The Return key.
    virtual ToolStep confirm(const Project&) { return {}; }
};

} // namespace tilth
