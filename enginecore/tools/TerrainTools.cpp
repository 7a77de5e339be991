#include "tools/TerrainTools.h"

#include "drawing/GroundLines.h"
#include "project/Edits.h"
#include "project/Names.h"
#include "project/SceneEdits.h"
#include "terrain/Erosion.h"
#include "terrain/Stamp.h"
#include "terrain/water/Lake.h"
#include "tools/PointEditTool.h"

#include <numbers>

namespace tilth {

ToolMarks BrushTool::marks(const Project&) const {
    const Context context = context_();
    if (!place_ || !context.ground)
        return {};
    constexpr int sides = 72;
    Stroke ring{.colour = markColour, .pixels = 1.6};
    for (int side = 0; side <= sides; ++side) {
        const double angle = 2 * std::numbers::pi * side / sides;
        const Point point = *place_ + context.brush.radius * Point(std::cos(angle), std::sin(angle));
        ring.points.push_back(toWorld(point, context.ground->heightNear(point)));
    }
    return {.strokes = {ring}};
}

bool BrushTool::hover(const Project&, const Pointer& pointer) {
    place_ = pointer.onGround ? std::optional(pointer.place) : std::nullopt;
    return false;
}

bool BrushTool::grab(const Project& project, const Pointer& pointer) {
    Context context = context_();
    if (!pointer.onGround || !context.ground)
        return false;
    if (pointer.shift && (context.brush.mode <= Brush::Mode::Lower || context.brush.paints()))
        context.brush.mode = Brush::Mode(int(context.brush.mode) ^ 1);
    stroke_ = BrushStroke::begin(project, context.target, context.brush, context.ground);
    if (*stroke_)
        (*stroke_)->moveTo(pointer.place, pointer.pressure);
    return true;
}

ToolStep BrushTool::drag(const Project&, const Pointer& pointer) {
    if (!stroke_)
        return {};
    if (!*stroke_)
        return {stroke_->error()};
    place_ = pointer.place;
    (*stroke_)->moveTo(pointer.place, pointer.pressure);
    return {(*stroke_)->project(), "Brush stroke", (*stroke_)->target()};
}

ToolStep SplineDrawTool::click(const Project& project, const Pointer& pointer) {
    points_.push_back(type_ == SplineLayer::Type::Road ? snappedToRoads(project, pointer)
                                                       : toCentimetres(pointer.place));
    return {};
}

ToolStep SplineDrawTool::confirm(const Project& project) {
    SplineLayer spline = SplineLayer::usual(type_);
    spline.points = formatPoints(points_);
    if (const auto* terrain = project.only<Terrain>(); terrain && spline.isLandform()) {
        // The usual sizes suit a kilometre of ground.
        const double scale = std::clamp(std::round(terrain->shape().width / 100) / 10, 0.1, 50.0);
        spline.width *= scale;
        spline.depth *= scale;
    }
    Result<Project> drawn =
        addNode(project, {freeName(project, SplineLayer::kind().find("type")->choices[int(type_)]), spline});
    const Id id = drawn ? drawn->newest() : Id::None;
    if (drawn && spline.isLandform()) {
        const Id terrain = drawn->find(id)->parent;
        const std::vector<const Node*> layers = drawn->children(terrain);
        if (const auto erosion = std::ranges::find_if(layers, &Node::as<ErosionLayer>);
            erosion != layers.end())
            drawn = reparentNodes(*drawn, {id}, terrain, (*erosion)->id);
    }
    return {std::move(drawn), "Draw a spline", id, true};
}

ToolStep LakeTool::click(const Project& project, const Pointer& pointer) {
    const Point place = toCentimetres(pointer.place);
    Result<Project> filled = addNode(project, {.settings = Lake{place.x, place.y}});
    const Id id = filled ? filled->newest() : Id::None;
    return {std::move(filled), "Add a lake", id, true};
}

} // namespace tilth
