#include "laws/Law.h"

namespace tilth {

namespace {

/// Integrates momentum, by the classical Runge-Kutta method.
class Relativity {
public:
    enum { Mass, Position, Velocity, Force, Driven };
    static constexpr std::array needs{reads("mass", 1), changes("position", 3), changes("velocity", 3),
                                      sumsForce, mayRead("driven", 1)};
    static constexpr std::array parameters{TilthParameter{"light-speed", "Light speed",
                                                          "Lower it to see its effects at everyday speeds.",
                                                          "m/s", 299'792'458, 1e-6, 1e12}};

    bool step(const Step& step) {
        const double light = step.parameters[0];
        movers_.clear();
        for (size_t body = 0; body < step.bodies; ++body)
            if (isFree(step, body)) {
                const Vector velocity = step[Velocity].vector(body);
                if (!(glm::length(velocity) < light))
                    return step.fail("is not slower than light", std::int64_t(body));
                movers_.push_back({body, step[Position].vector(body), velocity * factorOf(velocity, light)});
            }
        for (int stage = 0; stage < 4; ++stage) {
            const double weight = stage == 0 || stage == 3 ? 1.0 / 6 : 1.0 / 3;
            const double later = stage < 2 ? step.seconds / 2 : step.seconds;
            for (Mover& mover : movers_) {
                const Vector velocity = step[Velocity].vector(mover.body);
                const Vector push = step[Force].vector(mover.body) / step[Mass].at(mover.body);
                mover.meanVelocity += weight * velocity;
                mover.meanPush += weight * push;
                const Vector celerity = mover.celerity + later * (stage < 3 ? push : mover.meanPush);
                step[Position].set(mover.body,
                                   mover.place + later * (stage < 3 ? velocity : mover.meanVelocity));
                step[Velocity].set(mover.body, celerity / std::hypot(1.0, glm::length(celerity) / light));
            }
            if (stage < 3 && !step.sumForcesAfter(later))
                return false;
        }
        return true;
    }

    /// (γ - 1) m c², in a form that keeps its digits at low speeds.
    static double energy(const Step& step) {
        double total = 0;
        for (size_t body = 0; body < step.bodies; ++body)
            if (const Vector velocity = step[Velocity].vector(body); isFree(step, body)) {
                const double factor = factorOf(velocity, step.parameters[0]);
                total += step[Mass].at(body) * glm::dot(velocity, velocity) * factor * factor / (factor + 1);
            }
        return total;
    }

private:
    struct Mover {
        size_t body;
        Vector place;
        Vector celerity; ///< Momentum for each kilogram.
        Vector meanVelocity{0};
        Vector meanPush{0};
    };

    static bool isFree(const Step& step, size_t body) {
        return step[Mass].at(body) > 0 && step[Driven].valueOr(body, 0) == 0;
    }
    static double factorOf(Vector velocity, double light) {
        return 1 / std::sqrt(1 - glm::dot(velocity, velocity) / (light * light));
    }

    std::vector<Mover> movers_;
};

} // namespace

} // namespace tilth

const TilthLaw* tilthLaw() {
    return tilth::describeLaw<tilth::Relativity>("relativity", TilthAdvance,
                                                 "Takes the place of motion, with Einstein's momentum.");
}
