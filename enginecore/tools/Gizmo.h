#pragma once

#include "render/View.h"
#include "tools/Tool.h"

namespace tilth {

/// The handles that move, turn or scale things about a pivot. They keep one size on the screen.
struct Gizmo {
    enum class Mode { Move, Rotate, Scale };
    /// 0 to 2 are the axes. When moving, 3 to 5 are the planes across them; when scaling, 3 is the middle.
    using Handle = int;

    Mode mode = Mode::Move;
    glm::dvec3 pivot{};
    glm::dquat axes{1, 0, 0, 0};
    View view;

    std::vector<Stroke> strokes(std::optional<Handle> lit) const;
    std::optional<Handle> handleAt(glm::dvec2 screen) const;

    // What a drag between two places on the screen does. A `step` above 0 snaps the change to its multiples.
    glm::dvec3 move(Handle handle, glm::dvec2 from, glm::dvec2 to, double step) const;
    glm::dquat turn(Handle handle, glm::dvec2 from, glm::dvec2 to, double stepDegrees) const;
    glm::dvec3 stretch(Handle handle, glm::dvec2 from, glm::dvec2 to, double step) const;

    glm::dvec3 axis(int index) const { return glm::mat3_cast(axes)[index % 3]; }
    /// Of an axis, in metres.
    double length() const { return 84 * view.metresPerPixel(view.camera.depthOf(pivot)); }
};

} // namespace tilth
