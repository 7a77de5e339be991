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

    glm::dvec3 onObject{}; ///< Where the ray meets that mesh.
    glm::dvec2 screen{};   ///< From -1 to 1, with y up.
    bool shift = false;
    bool control = false;
    double pressure = 1; ///< Of a pen.

    static constexpr double reachInPixels = 9;
    double reach() const { return reachInPixels * pixel; }
};

/// What a tool makes of one gesture.
struct ToolStep {
    std::optional<Result<Project>> project;
    std::string label; ///< For the history.
    std::optional<Id> select;
    bool finished = false;                    ///< The tool has done its job, and the usual one takes over.
    std::optional<std::vector<Id>> selection; ///< For several; the last is the one that the inspector shows.
};

/// A line through points in the world, drawn over everything.
struct Stroke {
    std::vector<glm::dvec3> points;
    Colour colour;
    double pixels = 2;
    bool filled = false;
};

/// A handle that stands in the world, with what it is set to.
struct Knob {
    glm::dvec3 place{};
    Colour colour;
    std::string label;
};

/// What a tool draws.
struct ToolMarks {
    std::vector<Point> handles;
    bool joined = false; ///< A line runs through the handles to the pointer.
    std::vector<Stroke> strokes;
    std::optional<Extent> box; ///< On the screen.
    bool open = false;         ///< That line does not close.
    std::vector<Knob> knobs;
};

/// Turns gestures into edits. Each gets the last committed project; a drag's steps are previews, and its last
/// one is committed. Drags that a tool does not grab move the camera.
class Tool {
public:
    virtual ~Tool() = default;

    virtual std::string hint() const = 0;
    virtual ToolMarks marks(const Project&) const { return {}; }

    /// Whether it is told of gestures where there is no ground or level under the pointer.
    virtual bool reachesSky() const { return false; }
    /// True over something that can be dragged.
    virtual bool hover(const Project& project, const Pointer& pointer) { return grab(project, pointer); }
    /// After a grab, however the drag ended.
    virtual void letGo() {}
    virtual bool grab(const Project&, const Pointer&) { return false; }
    virtual ToolStep drag(const Project&, const Pointer&) { return {}; }
    virtual ToolStep click(const Project&, const Pointer&) { return {}; }
    /// Follows the click that it began with.
    virtual ToolStep doubleClick(const Project&, const Pointer&) { return {}; }
    /// The Return key.
    virtual ToolStep confirm(const Project&) { return {}; }
};

} // namespace tilth
