#pragma once

#include "laws/Law.h"

namespace tilth {

/// What the N-body laws share: the bodies in float32, in a frame where that neither overflows nor loses
/// digits.
struct Stars {
    enum { Mass, Position, Force };
    static constexpr std::array needs{reads("mass", 1), reads("position", 3), sumsForce};
    enum { Constant, Softening };
    static constexpr TilthParameter constant{"constant", "Constant", "Newton's.", nullptr,
                                             6.6743e-11, 0,          1e15};
    static constexpr TilthParameter softening{
        "softening", "Softening", "Masses act as clouds of this size, so that near misses stay finite.",
        "m",         0,           0,
        1e15};

    std::vector<glm::vec4> stars; ///< A place, and a mass.
    float softSquared = 0;
    double pullUnit = 0; ///< Turns a sum of mass x offset / distance³ into an acceleration.

    void load(const Step& step) {
        Vector centre(0);
        double total = 1e-300;
        for (size_t body = 0; body < step.bodies; ++body) {
            centre += step[Position].vector(body) * step[Mass].at(body);
            total += step[Mass].at(body);
        }
        centre /= total;
        double size = 1e-100;
        for (size_t body = 0; body < step.bodies; ++body)
            size = std::max(size, glm::distance(step[Position].vector(body), centre));
        stars.resize(step.bodies);
        for (size_t body = 0; body < step.bodies; ++body)
            stars[body] = {(step[Position].vector(body) - centre) / size, step[Mass].at(body) / total};
        // The floor keeps a body's pull on itself at 0 x a finite number.
        softSquared = float(std::max(std::pow(step.parameters[Softening] / size, 2), 1e-24));
        pullUnit = step.parameters[Constant] * total / (size * size);
    }

    void addPull(const Step& step, size_t body, glm::vec3 pull) const {
        step[Force].add(body, Vector(pull) * (pullUnit * step[Mass].at(body)));
    }

    /// Exact up to 4,096 bodies, and beyond that estimated from an even sample of the others for each.
    static double energy(const Step& step) {
        const size_t stride = (step.bodies + 4095) / 4096;
        std::vector<double> sums(step.bodies);
        step.parallel(step.bodies, [&](size_t i) {
            for (size_t j = i % stride; j < i; j += stride) {
                const Vector offset = step[Position].vector(i) - step[Position].vector(j);
                if (const double squared =
                        glm::dot(offset, offset) + step.parameters[Softening] * step.parameters[Softening];
                    squared > 0)
                    sums[i] += step[Mass].at(i) * step[Mass].at(j) / std::sqrt(squared);
            }
        });
        double total = 0;
        for (const double sum : sums)
            total += sum;
        return -step.parameters[Constant] * total * double(stride);
    }
};

} // namespace tilth
