#pragma once

#include "tools/Tool.h"

namespace tilth {

/// Drags a body of a running scene across the view. It makes no edit.
class GrabTool : public Tool {
public:
    /// `placeOf` gives nothing for what is not a body. `hold` gets Id::None on letting go.
    GrabTool(std::function<std::optional<glm::dvec3>(Id)> placeOf, std::function<void(Id, glm::dvec3)> hold)
        : placeOf_(std::move(placeOf)), hold_(std::move(hold)) {}

    std::string hint() const override {
        return "Drag a body to carry it, and let go while moving to throw it";
    }
    bool reachesSky() const override { return true; }
    bool grab(const Project&, const Pointer& pointer) override {
        start_ = pointer;
        const auto place = placeOf_(pointer.object);
        origin_ = place.value_or(glm::dvec3(0));
        return place.has_value();
    }
    ToolStep drag(const Project&, const Pointer& pointer) override {
        const glm::dvec3 facing = start_.ray.direction;
        const glm::dvec3 hand = pointer.ray.at(glm::dot(start_.onObject - pointer.ray.origin, facing) /
                                               glm::dot(pointer.ray.direction, facing));
        hold_(start_.object, origin_ + hand - start_.onObject);
        return {};
    }
    ToolStep click(const Project&, const Pointer& pointer) override { return {.select = pointer.object}; }
    void letGo() override { hold_(Id::None, {}); }

private:
    std::function<std::optional<glm::dvec3>(Id)> placeOf_;
    std::function<void(Id, glm::dvec3)> hold_;
    Pointer start_;
    glm::dvec3 origin_{};
};

} // namespace tilth
