#include "tools/SceneTool.h"

#include "project/BodyLinks.h"
#include "project/SceneEdits.h"

#include <glm/gtc/matrix_transform.hpp>

#include <set>

namespace tilth {

namespace {

bool isPickable(const Project& project, Id id) {
    const Node* node = project.find(id);
    return node && placementOf(*node) && !worldPlacementOf(project, id).locked;
}

} // namespace

std::string SceneTool::hint() const {
    return "Click or drag a box to select; Shift adds. Middle-drag or Alt-drag orbits, and right-drag pans.";
}

std::optional<Gizmo> SceneTool::gizmoFor(const Project& project) const {
    constexpr size_t mostForMiddle = 500; // It is asked for at every move of the mouse.
    const Context context = context_();
    Gizmo gizmo{.mode = context.options.mode, .view = context.view};
    int count = 0;
    for (const Id id : std::span(context.selection).last(std::min(context.selection.size(), mostForMiddle)))
        if (isPickable(project, id)) {
            const WorldPlacement inWorld = worldPlacementOf(project, id);
            gizmo.pivot += inWorld.position();
            if (context.options.local || gizmo.mode == Gizmo::Mode::Scale)
                gizmo.axes = rotationOf(inWorld.toWorld);
            ++count;
        }
    gizmo.pivot /= std::max(count, 1);
    return count > 0 ? std::optional(gizmo) : std::nullopt;
}

ToolMarks SceneTool::marks(const Project& project) const {
    const auto gizmo = gizmoFor(project);
    return {.strokes = gizmo ? gizmo->strokes(handle_) : std::vector<Stroke>{}, .box = box_};
}

bool SceneTool::hover(const Project& project, const Pointer& pointer) {
    const auto gizmo = gizmoFor(project);
    handle_ = gizmo ? gizmo->handleAt(pointer.screen) : std::nullopt;
    return handle_.has_value();
}

bool SceneTool::grab(const Project& project, const Pointer& pointer) {
    start_ = pointer;
    slides_ = !hover(project, pointer) && context_().options.mode == Gizmo::Mode::Move &&
              isPickable(project, pointer.object) && std::ranges::any_of(context_().selection, [&](Id id) {
                  return isWithin(project, pointer.object, id);
              });
    return true;
}

ToolStep SceneTool::drag(const Project& project, const Pointer& pointer) {
    const bool snaps = context_().options.snaps != pointer.control;
    return handle_   ? dragHandle(project, pointer, snaps)
           : slides_ ? slide(project, pointer, snaps)
                     : selectInBox(project, pointer);
}

ToolStep SceneTool::dragHandle(const Project& project, const Pointer& pointer, bool snaps) const {
    const Context context = context_();
    const auto gizmo = gizmoFor(project);
    if (!gizmo)
        return {};
    const auto aboutPivot = [&](const glm::dmat4& change) {
        const glm::dmat4 pivot = glm::translate(glm::dmat4(1), gizmo->pivot);
        return transformNodes(project, context.selection, pivot * change * glm::inverse(pivot));
    };
    if (gizmo->mode == Gizmo::Mode::Move)
        return {aboutPivot(glm::translate(glm::dmat4(1), gizmo->move(*handle_, start_.screen, pointer.screen,
                                                                     snaps ? context.options.metres : 0))),
                "Move"};
    if (gizmo->mode == Gizmo::Mode::Rotate)
        return {aboutPivot(glm::mat4_cast(gizmo->turn(*handle_, start_.screen, pointer.screen,
                                                      snaps ? context.options.degrees : 0))),
                "Rotate"};
    const glm::dvec3 factors =
        gizmo->stretch(*handle_, start_.screen, pointer.screen, snaps ? context.options.share : 0);
    return {*handle_ == 3 ? aboutPivot(glm::scale(glm::dmat4(1), factors))
                          : scaleNodes(project, context.selection, factors),
            "Scale"};
}

ToolStep SceneTool::slide(const Project& project, const Pointer& pointer, bool snaps) const {
    const Context context = context_();
    const auto distance = hitLevel(pointer.ray, start_.onObject.y);
    if (!distance)
        return {};
    Point shift = toMap(pointer.ray.at(*distance) - start_.onObject);
    if (snaps)
        shift = glm::round(shift / context.options.metres) * context.options.metres;
    const auto groundAt = [&](Point place) {
        return context.list.ground ? context.list.ground->heightNear(place) : 0;
    };
    Result<Project> moved = project;
    for (const Id id : placedAmong(project, context.selection))
        if (const Point from = toMap(worldPlacementOf(project, id).position()); moved)
            moved = transformNodes(
                *std::move(moved), {id},
                glm::translate(glm::dmat4(1), toWorld(shift, groundAt(from + shift) - groundAt(from))));
    return {moved ? withJointsFollowing(*moved, project, true) : moved, "Move"};
}

ToolStep SceneTool::selectInBox(const Project& project, const Pointer& pointer) {
    const Context context = context_();
    box_ = Extent{glm::min(start_.screen, pointer.screen), glm::max(start_.screen, pointer.screen) + 1e-6};
    // A projection whose whole picture is the box.
    const glm::dmat4 zoom =
        glm::translate(glm::scale(glm::dmat4(1), {2.0 / box_->size(), 1}), {-box_->centre(), 0});
    const Frustum frustum(zoom * context.view.camera.viewProjection(context.view.aspect(), 0.01, 1e7));
    std::set<Id> chosen;
    if (start_.shift)
        chosen.insert(context.selection.begin(), context.selection.end());
    for (const auto& objects : context.list.objects)
        for (const World::Handle index : objects->world().within(frustum))
            if (const Id id = objects->all()[index].owner; isPickable(project, id))
                chosen.insert(id);
    return {.selection = std::vector(chosen.begin(), chosen.end())};
}

ToolStep SceneTool::click(const Project& project, const Pointer& pointer) {
    const bool adds = pointer.shift || pointer.control;
    if (handle_ && !adds)
        return {};
    std::vector<Id> selection = adds ? context_().selection : std::vector<Id>{};
    if (isPickable(project, pointer.object) && std::erase(selection, pointer.object) == 0)
        selection.push_back(pointer.object);
    return {.selection = selection};
}

} // namespace tilth
