#include "laws/Law.h"
#include "laws/motion/ImplicitEuler.h"

namespace tilth {

namespace {

class Motion {
public:
    enum { Mass, Position, Velocity, Force, Driven };
    static constexpr std::array needs{reads("mass", 1),       changes("position", 3),
                                      changes("velocity", 3), sumsForce,
                                      mayRead("driven", 1),   mayRead("spring", 3, TilthPairs)};
    enum { Euler, SemiImplicit, Midpoint, Verlet, Implicit };
    static constexpr std::array parameters{
        TilthParameter{"integrator", "Integrator",
                       "Midpoint and Verlet are of second order. Implicit holds any spring at any step, and "
                       "damps what the step cannot follow.",
                       nullptr, Verlet, 0, 4, "euler semi-implicit midpoint verlet implicit"}};

    bool step(const Step& step) {
        std::vector<size_t> movers;
        forMovers(step, [&](size_t body, Vector) { movers.push_back(body); });
        const auto method = int(step.parameters[0]);
        if (!movers.empty() &&
            !(method == Implicit ? implicit_.step(step, movers) : stepExplicitly(step, method)))
            return false;
        constexpr double lightSpeed = 299'792'458;
        for (size_t body = 0; body < step.bodies; ++body)
            if (const double speed = glm::length(step[Velocity].vector(body));
                std::isnan(speed) || speed > lightSpeed)
                return step.fail("became faster than light", std::int64_t(body));
        return true;
    }

    bool stepExplicitly(const Step& step, int method) {
        const double dt = step.seconds;
        const Columns position = step[Position];
        const Columns velocity = step[Velocity];
        starts_.resize(step.bodies);
        forMovers(step, [&](size_t body, Vector a) {
            const Vector x = position.vector(body);
            const Vector v = velocity.vector(body);
            starts_[body] = {x, v, a};
            const double reach = method == Midpoint ? dt / 2 : dt;
            // For Verlet the velocity is a forecast, which keeps forces that depend on it at second order.
            velocity.set(body, v + a * reach);
            position.set(body, x + (v + a * (method == SemiImplicit ? dt
                                             : method == Verlet     ? dt / 2
                                                                    : 0)) *
                                       reach);
        });
        if (method >= Midpoint) {
            if (!step.sumForcesAfter(method == Midpoint ? dt / 2 : dt))
                return false;
            forMovers(step, [&](size_t body, Vector a) {
                const Start& start = starts_[body];
                if (method == Midpoint)
                    position.set(body, start.position + velocity.vector(body) * dt);
                velocity.set(body,
                             start.velocity + (method == Midpoint ? a : (start.acceleration + a) / 2.0) * dt);
            });
        }
        return true;
    }

    static double energy(const Step& step) {
        double total = 0;
        forMovers(step, [&](size_t body, Vector) {
            total +=
                step[Mass].at(body) * glm::dot(step[Velocity].vector(body), step[Velocity].vector(body)) / 2;
        });
        return total;
    }

private:
    /// Calls `visit(body, acceleration)` for each that has mass, and that no other law moves.
    template <class Visit>
    static void forMovers(const Step& step, Visit visit) {
        for (size_t body = 0; body < step.bodies; ++body)
            if (const double mass = step[Mass].at(body); mass > 0 && step[Driven].valueOr(body, 0) == 0)
                visit(body, step[Force].vector(body) / mass);
    }

    struct Start {
        Vector position;
        Vector velocity;
        Vector acceleration;
    };
    std::vector<Start> starts_;
    ImplicitEuler implicit_;
};

} // namespace

} // namespace tilth

const TilthLaw* tilthLaw() {
    return tilth::describeLaw<tilth::Motion>(
        "motion", TilthAdvance, "Moves each body by the forces on it. A mass of 0 is immovable.");
}
