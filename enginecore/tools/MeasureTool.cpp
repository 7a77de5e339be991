#include "tools/MeasureTool.h"

namespace tilth {

std::string MeasureTool::hint() const {
    return "Click the two ends of a line, and drag them to adjust it. Press Escape when you are done.";
}

bool MeasureTool::grab(const Project&, const Pointer& pointer) {
    held_ = std::ranges::find_if(
                ends_, [&](Point end) { return glm::distance(end, pointer.place) < pointer.reach(); }) -
            ends_.begin();
    return ends_.size() == 2 && held_ < 2;
}

ToolStep MeasureTool::drag(const Project&, const Pointer& pointer) {
    ends_[held_] = pointer.place;
    measured_(ends_[0], ends_[1]);
    return {};
}

ToolStep MeasureTool::click(const Project&, const Pointer& pointer) {
    ends_.resize(ends_.size() % 2);
    ends_.push_back(pointer.place);
    if (ends_.size() == 2)
        measured_(ends_[0], ends_[1]);
    return {};
}

} // namespace tilth
