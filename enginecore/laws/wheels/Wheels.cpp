#include "laws/Law.h"
#include "laws/Nearest.h"

#include <glm/gtc/quaternion.hpp>

namespace tilth {

namespace {

/// Each wheel is a spring along a ray from its body. It only adds forces, so it must run before the rigid
/// law.
struct Wheels {
    enum { Vehicle, State, Mass, Position, Velocity, Force, Torque, Orientation, Turning };
    enum { Throttle, Steering, Traction, TopSpeed, Radius, Travel, Grip, Mount };
    enum { Drop, Rolled, Steered };
    static constexpr std::array needs{
        reads("vehicle", 10, TilthSparse),
        TilthNeed{"wheel", TilthSparse, TilthDouble, 3, TilthReads | TilthWrites},
        reads("mass", 1),
        reads("position", 3),
        reads("velocity", 3),
        sumsForce,
        changes("torque", 3),
        reads("orientation", 4),
        reads("angular-velocity", 3)};

    struct Footing {
        double distance;
        Vector normal{0};
        double friction = 1;
    };

    static bool step(const Step& step) {
        for (size_t row = 0; row < std::min(step[Vehicle].rows(), step[State].rows() / 4); ++row) {
            const Vector others = step[Force].vector(step[Vehicle].body(row));
            for (int wheel = 0; wheel < 4; ++wheel)
                roll(step, row, wheel, others);
        }
        return true;
    }

    static Footing footingUnder(const Step& step, Vector mount, Vector down, double reach) {
        Footing footing{reach};
        const auto meet = [&](Vector a, Vector b, Vector c, double friction) {
            const Vector normal = glm::normalize(glm::cross(b - a, c - a));
            const double distance = glm::dot(a - mount, normal) / glm::dot(down, normal);
            const Vector place = mount + down * distance;
            if (glm::dot(down, normal) < -0.2 && distance > -0.1 && distance < footing.distance &&
                glm::distance(glm::dmat3(a, b, c) * nearestShares(place, a, b, c), place) < 1e-6)
                footing = {distance, normal, friction};
        };
        const Vector min = glm::min(mount, mount + down * reach) - 0.1;
        const Vector max = glm::max(mount, mount + down * reach) + 0.1;
        step.triangles(true, min, max, [&](Vector a, Vector b, Vector c) { meet(a, b, c, 1); });
        step.surfaces(min, max, [&](Vector a, Vector b, Vector c, Vector about) { meet(a, b, c, about.x); });
        return footing;
    }

    /// The first two steer, and all four drive and brake.
    static void roll(const Step& step, size_t row, int wheel, Vector others) {
        const Columns vehicle = step[Vehicle];
        const size_t body = vehicle.body(row);
        const size_t own = 4 * row + wheel;
        const double mass = step[Mass].at(body) / 4;
        const double radius = vehicle.at(row, Radius);
        const double travel = vehicle.at(row, Travel);
        const glm::dquat turn(step[Orientation].at(body, 3), step[Orientation].vector(body));
        const Vector place =
            vehicle.vector(row, Mount) * Vector(wheel % 2 == 0 ? -1 : 1, 1, wheel < 2 ? -1 : 1);
        const Vector down = turn * Vector(0, -1, 0);
        const Footing footing =
            footingUnder(step, step[Position].vector(body) + turn * place, down, travel + radius);

        // Both front wheels aim round one centre, on the line of the rear axle.
        const double base = 2 * vehicle.at(row, Mount + 2);
        const double lock = std::tan(vehicle.at(row, Steering));
        const double angle = wheel < 2 ? std::atan2(base * lock, base + place.x * lock) : 0;
        const Vector lever = turn * place + down * footing.distance;
        const Vector velocity = step[Velocity].vector(body) + glm::cross(step[Turning].vector(body), lever);
        Vector ahead = turn * Vector(-std::sin(angle), 0, -std::cos(angle));
        ahead = glm::normalize(ahead - footing.normal * glm::dot(ahead, footing.normal));
        const double speed = glm::dot(velocity, ahead);
        step[State].set(own, {footing.distance - radius,
                              step[State].at(own, Rolled) + speed / radius * step.seconds, angle});

        // The earth's weight takes up two fifths of the travel, and the last fifth is five times as hard.
        const double rate = std::min(std::sqrt(9.81 / (0.4 * travel)), 0.2 / step.seconds);
        const double squeeze = travel + radius - footing.distance;
        const double load = mass * rate *
                            (rate * (squeeze + 4 * std::max(squeeze - 0.8 * travel, 0.0)) -
                             glm::dot(velocity, footing.normal));
        if (squeeze <= 0 || load <= 0)
            return;
        const auto holding = [&](Vector way) {
            return -glm::dot(0.25 * mass / step.seconds * velocity + others / 4.0, way);
        };
        const double throttle = vehicle.at(row, Throttle);
        double forwards =
            throttle * vehicle.at(row, Traction) / 4 *
            std::clamp(1 - speed * std::copysign(1.0, throttle) / vehicle.at(row, TopSpeed), -1.0, 1.0);
        if (throttle == 0 || speed * std::copysign(1.0, throttle) < -0.5) {
            // With no throttle it coasts to a halt, and then parks.
            const double brake = throttle == 0 && std::abs(speed) > 1 ? 0.2 * load : load;
            forwards = std::clamp(holding(ahead), -brake, brake);
        }
        const Vector aside = glm::cross(ahead, footing.normal);
        Vector grip = ahead * forwards + aside * holding(aside);
        grip *= std::min(load * vehicle.at(row, Grip) * footing.friction / (glm::length(grip) + 1e-30), 1.0);
        step[Force].add(body, footing.normal * load + grip);
        step[Torque].add(body, glm::cross(lever, footing.normal * load + grip));
    }
};

} // namespace

} // namespace tilth

const TilthLaw* tilthLaw() {
    return tilth::describeLaw<tilth::Wheels>("wheels", TilthAdvance, "Carries, drives and steers vehicles.");
}
