#include "laws/Law.h"

namespace tilth {

namespace {

class Motion {
public:
    enum { Mass, Position, Velocity, Force, Driven };
    static constexpr std::array needs{reads("mass", 1), changes("position", 3), changes("velocity", 3),
                                      sumsForce, mayRead("driven", 1)};
    enum { Euler, SemiImplicit, Midpoint, Verlet };
    static constexpr std::array parameters{TilthParameter{
        "integrator", "Integrator",
        "The first two are of first order. The others are of second order, and sum the forces twice a step.",
        nullptr, Verlet, 0, 3, "euler semi-implicit midpoint verlet"}};

    bool step(const Step& step) {
        const double dt = step.seconds;
        const auto method = int(step.parameters[0]);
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
            if (step.host->sumForces(step.host->context) != 0)
                return false;
            forMovers(step, [&](size_t body, Vector a) {
                const Start& start = starts_[body];
                if (method == Midpoint)
                    position.set(body, start.position + velocity.vector(body) * dt);
                velocity.set(body,
                             start.velocity + (method == Midpoint ? a : (start.acceleration + a) / 2.0) * dt);
            });
        }
        constexpr double lightSpeed = 299'792'458;
        for (size_t body = 0; body < step.bodies; ++body)
            if (const double speed = glm::length(velocity.vector(body));
                std::isnan(speed) || speed > lightSpeed)
                return step.fail("became faster than light", std::int64_t(body));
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
};

} // namespace

} // namespace tilth

const TilthLaw* tilthLaw() {
    return tilth::describeLaw<tilth::Motion>(
        "motion", TilthAdvance, "Moves each body by the forces on it. A mass of 0 is immovable.");
}
