#include "tools/SensorTool.h"

#include "operations/Planning.h"
#include "project/Edits.h"
#include "project/NodeKinds.h"
#include "project/SensorQueries.h"
#include "sensors/Radio.h"

namespace tilth {

const Node* sensorAt(const Project& project, const Pointer& pointer) {
    if (const Node* picked = project.find(pointer.object);
        picked && (picked->as<Sensor>() || findNodeKind(picked->kind().name)->arrival == Arrival::OnMap))
        return picked;
    const Node* nearest = nullptr;
    double reach = pointer.reach() * 1.3;
    for (const Node* node : project.all(Sensor::kind())) {
        const Point place = node->as<Sensor>()->position();
        if (const double distance = glm::distance(place, pointer.place); distance < reach) {
            reach = distance;
            nearest = node;
        }
    }
    return nearest;
}

namespace {

ToolStep addedAt(const Project& project, const Pointer& pointer) {
    if (!pointer.onGround)
        return {fail("a sensor must stand on the ground")};
    Result<Project> added = addSensor(project, pointer.place);
    const Id id = added ? added->newest() : Id::None;
    return {std::move(added), "Add a sensor", id};
}

} // namespace

std::string SensorTool::hint() const {
    return adding_ ? "Click the ground to add sensors. Press Escape when you are done."
                   : "Drag a sensor or gateway to move it, or double-click the ground to add one.";
}

bool SensorTool::grab(const Project& project, const Pointer& pointer) {
    const Node* node = sensorAt(project, pointer);
    if (!node || (node->as<Sensor>() && node->as<Sensor>()->locked))
        return false;
    held_ = node->id;
    grip_ = mapPlaceOf(*node) - pointer.place;
    return true;
}

ToolStep SensorTool::drag(const Project& project, const Pointer& pointer) {
    if (!pointer.onGround)
        return {};
    const Point place = roundedToMicrometres(pointer.place + grip_);
    const Kind& kind = project.find(held_)->kind();
    return {setValues(project, held_, {{kind.find("east"), place.x}, {kind.find("north"), place.y}}),
            fmt::format("Move a {}", kind.name), held_};
}

ToolStep SensorTool::click(const Project& project, const Pointer& pointer) {
    if (const Node* node = sensorAt(project, pointer))
        return {.select = node->id};
    return adding_ ? addedAt(project, pointer) : ToolStep{.select = Id::None};
}

ToolStep SensorTool::doubleClick(const Project& project, const Pointer& pointer) {
    return sensorAt(project, pointer) ? ToolStep{} : addedAt(project, pointer);
}

} // namespace tilth
