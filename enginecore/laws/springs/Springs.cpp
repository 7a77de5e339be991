#include "laws/Law.h"

namespace tilth {

namespace {

struct Springs {
    enum { Spring, Mass, Position, Velocity, Force };
    enum { Length, Stiffness, Damping };
    static constexpr std::array needs{reads("spring", 3, TilthPairs), reads("mass", 1), reads("position", 3),
                                      reads("velocity", 3), sumsForce};

    static Vector across(const Step& step, size_t need, size_t row) {
        return step[need].vector(step[Spring].body(row, 1)) - step[need].vector(step[Spring].body(row, 0));
    }

    static bool step(const Step& step) {
        const Columns spring = step[Spring];
        for (size_t row = 0; row < spring.rows(); ++row) {
            const Vector span = across(step, Position, row);
            const double length = glm::length(span);
            if (length == 0)
                continue;
            const Vector along = span / length;
            const Vector pull =
                along * (spring.at(row, Stiffness) * (length - spring.at(row, Length)) +
                         spring.at(row, Damping) * glm::dot(across(step, Velocity, row), along));
            step[Force].add(spring.body(row, 0), pull);
            step[Force].add(spring.body(row, 1), -pull);
        }
        return true;
    }

    static double energy(const Step& step) {
        double total = 0;
        for (size_t row = 0; row < step[Spring].rows(); ++row)
            total += step[Spring].at(row, Stiffness) *
                     std::pow(glm::length(across(step, Position, row)) - step[Spring].at(row, Length), 2) / 2;
        return total;
    }

    /// By Gershgorin, no mode is quicker than twice what all the springs on one body give it.
    static double longestStep(const Step& step) {
        std::vector<glm::dvec2> sums(step.bodies);
        for (size_t row = 0; row < step[Spring].rows(); ++row)
            for (const int end : {0, 1})
                sums[step[Spring].body(row, end)] +=
                    glm::dvec2(step[Spring].at(row, Stiffness), step[Spring].at(row, Damping));
        double longest = INFINITY;
        for (size_t body = 0; body < step.bodies; ++body)
            if (const double mass = step[Mass].at(body); mass > 0)
                longest =
                    std::min(longest, 2 / (std::sqrt(2 * sums[body].x / mass) + 2 * sums[body].y / mass));
        return longest;
    }
};

} // namespace

} // namespace tilth

const TilthLaw* tilthLaw() {
    return tilth::describeLaw<tilth::Springs>("springs", TilthForce,
                                              "Damped springs between pairs of bodies.");
}
