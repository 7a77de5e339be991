#include "laws/Law.h"

namespace tilth {

namespace {

struct Drag {
    enum { Mass, Velocity, Force, Wind, Bulk };
    static constexpr std::array needs{reads("mass", 1), reads("velocity", 3), sumsForce,
                                      mayRead("wind", 3, TilthConstant), mayRead("bulk", 1)};
    enum { Linear, Quadratic };
    static constexpr std::array parameters{
        TilthParameter{"linear", "Linear", "Force for each metre a second through the air.", "kg/s", 0.1, 0,
                       1e9},
        TilthParameter{"quadratic", "Quadratic", "Force for the square of the speed through the air.", "kg/m",
                       0, 0, 1e9}};

    static bool step(const Step& step) {
        const Vector wind = step[Wind].rows() > 0 ? step[Wind].vector(0) : Vector(0);
        for (size_t body = 0; body < step.bodies; ++body) {
            if (step[Bulk].valueOr(body, 0) > 0) // It is only a bit of a body.
                continue;
            const Vector air = wind - step[Velocity].vector(body);
            step[Force].add(body,
                            air * (step.parameters[Linear] + step.parameters[Quadratic] * glm::length(air)));
        }
        return true;
    }

    static double longestStep(const Step& step) {
        double longest = INFINITY;
        for (size_t body = 0; body < step.bodies; ++body)
            if (step[Mass].at(body) > 0 && step[Bulk].valueOr(body, 0) == 0)
                longest = std::min(longest, 2 * step[Mass].at(body) / step.parameters[Linear]);
        return longest;
    }
};

} // namespace

} // namespace tilth

const TilthLaw* tilthLaw() {
    return tilth::describeLaw<tilth::Drag>("drag", TilthForce,
                                           "Slows each body towards the velocity of the wind.");
}
