#include "laws/motion/ImplicitEuler.h"

namespace tilth {

bool ImplicitEuler::step(const Step& step, const std::vector<size_t>& movers) {
    movers_ = movers;
    hasFailed_ = false;
    places_.resize(step.bodies);
    starts_.resize(step.bodies);
    errors_.assign(step.bodies, Vector(0));
    double scale = 1e-12;
    for (const size_t body : movers_) {
        places_[body] = step[Position].vector(body);
        starts_[body] = step[Velocity].vector(body);
        scale += glm::dot(starts_[body], starts_[body]);
    }
    Vectors velocities = starts_;
    double error = tryVelocities(step, velocities);
    for (int round = 0; round < 50 && !hasFailed_ && error > 1e-16 * scale; ++round) {
        couple(step);
        const Vectors change = corrections(step);
        Vectors tried = velocities;
        double after = INFINITY;
        // A stiff spring that turns gets worse before it gets better, so the first rounds go the whole way.
        for (int halvings = 0; halvings < (round < 20 ? 1 : 6) && !(after < error); ++halvings) {
            for (const size_t body : movers_)
                tried[body] = velocities[body] + change[body] / double(1 << halvings);
            after = tryVelocities(step, tried);
        }
        double moved = 0;
        for (const size_t body : movers_)
            moved += glm::dot(change[body], change[body]);
        velocities = std::move(tried);
        error = moved < 1e-14 * scale ? 0 : after;
    }
    return !hasFailed_;
}

double ImplicitEuler::tryVelocities(const Step& step, const Vectors& velocities) {
    for (const size_t body : movers_) {
        step[Position].set(body, places_[body] + velocities[body] * step.seconds);
        step[Velocity].set(body, velocities[body]);
    }
    hasFailed_ = hasFailed_ || !step.sumForcesAfter(step.seconds);
    double total = 0;
    for (const size_t body : movers_) {
        const double mass = step[Mass].at(body);
        errors_[body] = step[Force].vector(body) * step.seconds - mass * (velocities[body] - starts_[body]);
        total += glm::dot(errors_[body], errors_[body]) / (mass * mass);
    }
    return total;
}

void ImplicitEuler::couple(const Step& step) {
    enum { Length, Stiffness, Damping };
    const Columns spring = step[Spring];
    const double dt = step.seconds;
    couplings_.clear();
    const size_t rows = step.host->runs(step.host->context, "springs") ? spring.rows() : 0;
    for (size_t row = 0; row < rows; ++row) {
        const Vector span =
            step[Position].vector(spring.body(row, 1)) - step[Position].vector(spring.body(row, 0));
        const double length = std::max(glm::length(span), 1e-100);
        const glm::dmat3 along = glm::outerProduct(span / length, span / length);
        // Under compression the true value is negative, which conjugate gradients cannot take.
        const double across = std::max(1 - spring.at(row, Length) / length, 0.0);
        couplings_.push_back(
            {spring.body(row, 0), spring.body(row, 1),
             (along + (glm::dmat3(1) - along) * across) * (spring.at(row, Stiffness) * dt * dt) +
                 along * (spring.at(row, Damping) * dt)});
    }
}

/// By conjugate gradients. What does not move keeps 0 in the solution and the direction.
ImplicitEuler::Vectors ImplicitEuler::corrections(const Step& step) const {
    Vectors solution(step.bodies, Vector(0));
    Vectors direction = solution;
    Vectors product = solution;
    Vectors left = errors_;
    double size = 0;
    for (const size_t body : movers_) {
        direction[body] = left[body] / step[Mass].at(body);
        size += glm::dot(left[body], direction[body]);
    }
    const double enough = size * 1e-20;
    for (size_t round = 0; round < 20 + 6 * movers_.size() && size > enough; ++round) {
        for (const size_t body : movers_)
            product[body] = direction[body] * step[Mass].at(body);
        for (const auto& [first, second, inertia] : couplings_) {
            const Vector impulse = inertia * (direction[first] - direction[second]);
            product[first] += impulse;
            product[second] -= impulse;
        }
        double curvature = 0;
        for (const size_t body : movers_)
            curvature += glm::dot(direction[body], product[body]);
        double next = 0;
        for (const size_t body : movers_) {
            solution[body] += direction[body] * (size / curvature);
            left[body] -= product[body] * (size / curvature);
            next += glm::dot(left[body], left[body]) / step[Mass].at(body);
        }
        for (const size_t body : movers_)
            direction[body] = left[body] / step[Mass].at(body) + direction[body] * (next / size);
        size = next;
    }
    return solution;
}

} // namespace tilth
