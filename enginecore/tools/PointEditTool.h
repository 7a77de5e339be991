#pragma once

#include "terrain/Ground.h"
#include "terrain/Spline.h"
#include "tools/Tool.h"

namespace tilth {

Point toCentimetres(Point point);
/// On the middle of a road if the pointer is over one, which makes a junction.
Point snappedToRoads(const Project& project, const Pointer& pointer, Id except = Id::None);

/// Shapes a spline, a stamp or a lake by its handles: points on the ground, and knobs round the last that was
/// touched.
class PointEditTool : public Tool {
public:
    PointEditTool(const Node& node, std::function<SharedGround()> ground);

    std::string hint() const override { return hint_; }
    ToolMarks marks(const Project& project) const override;
    bool reachesSky() const override { return true; }
    bool hover(const Project& project, const Pointer& pointer) override { return grab(project, pointer); }
    bool grab(const Project& project, const Pointer& pointer) override;
    ToolStep drag(const Project& project, const Pointer& pointer) override;
    ToolStep click(const Project& project, const Pointer& pointer) override;
    ToolStep doubleClick(const Project& project, const Pointer& pointer) override;

private:
    /// A knob that slides along a line, and sets one number by how far it went.
    struct Slider {
        Knob knob;
        glm::dvec3 root;
        glm::dvec3 way; ///< Of unit length; 0 if the knob goes round the root instead.
        std::function<Settings(double moved)> slid; ///< Given NaN, it takes the number back.
    };

    std::vector<SplinePoint> pointsOf(const Project& project) const;
    Result<Project> withPoints(const Project& project, const std::vector<SplinePoint>& points) const;
    std::vector<Slider> slidersOf(const Project& project) const;
    std::vector<Slider> slidersOf(const SplineLayer& spline, const Ground& ground) const;
    static double travelOf(const Slider& slider, const Pointer& pointer);

    Id node_;
    std::function<SharedGround()> ground_;
    std::string hint_;
    enum class Held { Handle, Stretch, Knob } held_ = Held::Handle;
    size_t point_ = 0;   // Whose knobs show.
    size_t stretch_ = 0; // By the point that it ends at.
    size_t knob_ = 0;
    double pixel_ = 0; // Metres, at that point. It is 0 until one has been touched.
    std::optional<Slider> slider_;
    double grabbedAt_ = 0;
};

} // namespace tilth
