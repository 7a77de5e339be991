#pragma once

#include "terrain/Erosion.h"

namespace tilth {

/// Tilted beds of uneven thickness. Each weathers to a ledge, a slope of scree, and a cliff of hard rock
/// above.
class Strata {
public:
    explicit Strata(const ErosionLayer& layer);

    /// How far that moves a slope at this place and height. Higher ground stays higher.
    float shiftAt(glm::vec2 place, float height) const {
        const float position = (height + glm::dot(place, tilt_)) * stepsPerMetre_;
        const float whole = std::floor(position);
        const auto step = size_t(std::int64_t(whole) & (steps - 1));
        return shifts_[step] + (shifts_[step + 1] - shifts_[step]) * (position - whole);
    }

private:
    static constexpr int steps = 2048; // Then the beds repeat.

    glm::vec2 tilt_;
    float stepsPerMetre_;
    std::vector<float> shifts_;
};

} // namespace tilth
