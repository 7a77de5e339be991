#pragma once

#include "project/Edits.h"
#include "tools/PointEditTool.h"

namespace tilth {

/// Moves a node that lies at one place on the map, by its keys east and north.
class SpotTool : public Tool {
public:
    explicit SpotTool(Id node) : node_(node) {}

    std::string hint() const override { return "Click the ground to put the source there, or drag it"; }
    ToolMarks marks(const Project& project) const override {
        const Node* node = project.find(node_);
        if (!node)
            return {};
        const auto number = [&](std::string_view key) {
            return std::get<double>(node->settings.get(*node->kind().find(key)));
        };
        return {{{number("east"), number("north")}}};
    }
    bool grab(const Project& project, const Pointer& pointer) override {
        return std::ranges::any_of(marks(project).handles, [&](Point spot) {
            return glm::distance(spot, pointer.place) < pointer.reach();
        });
    }
    ToolStep drag(const Project& project, const Pointer& pointer) override {
        const Node* node = project.find(node_);
        if (!node || !pointer.onGround)
            return {};
        const Point place = toCentimetres(pointer.place);
        return {setValues(project, node_,
                          {{node->kind().find("east"), place.x}, {node->kind().find("north"), place.y}}),
                "Move the source"};
    }
    ToolStep click(const Project& project, const Pointer& pointer) override { return drag(project, pointer); }

private:
    Id node_;
};

} // namespace tilth
