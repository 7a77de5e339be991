#include "scene/Walker.h"

#include "base/Asset.h"

#include <algorithm>
#include <array>
#include <optional>

namespace tilth {

double Surroundings::sweep(const Ray& path, double radius) const {
    double nearest = INFINITY;
    for (const World* world : obstacles)
        if (const auto hit = world->sweep(path, radius))
            nearest = std::min(nearest, hit->distance);
    return nearest;
}

Walker::Walker(glm::dvec3 feet, double height, const Surroundings& around) : feet_(feet), height_(height) {
    feet_.y = floorAt(feet_, around).value_or(feet_.y);
    for (int lifts = 0; lifts < 1000 && freeShare({0, 1e-3 * height_, 0}, around) == 0; ++lifts)
        feet_.y += radius();
}

std::optional<double> Walker::floorAt(glm::dvec3 place, const Surroundings& around) const {
    std::optional<double> ground = around.ground ? around.ground->heightAt(toMap(place)) : around.floor;
    if (!ground && around.beyond && !around.ground->shape().extent().contains(toMap(place)))
        ground = around.beyond(toMap(place));
    const Ray down{place + glm::dvec3(0, knee(), 0), {0, -1, 0}};
    return ground ? std::optional(std::max(*ground, down.origin.y - around.sweep(down, 0))) : std::nullopt;
}

double Walker::freeShare(glm::dvec3 move, const Surroundings& around) const {
    constexpr int spheres = 4;
    const double length = glm::length(move);
    const double gap = 1e-3 * height_; // Never quite touching, or the next sweep would start as a hit.
    double free = length;
    for (int sphere = 0; sphere < spheres && length > 0; ++sphere) {
        const double level = std::lerp(knee() + radius(), height_ - radius(), sphere / (spheres - 1.0));
        free = std::min(free, around.sweep({feet_ + glm::dvec3(0, level, 0), move / length}, radius()) - gap);
    }
    return length > 0 ? std::max(free, 0.0) / length : 1;
}

bool Walker::tryStep(Point step, const Surroundings& around) {
    constexpr double steepest = 1.2; // Rise over run: 50 degrees.
    const glm::dvec3 ahead = feet_ + toWorld(step, 0);
    const std::optional<double> floor = floorAt(ahead, around);
    if (!floor || (around.ground && around.ground->heightAt(toMap(ahead)).value_or(*floor) >
                                        feet_.y + steepest * glm::length(step)))
        return false;
    const glm::dvec3 move = toWorld(step, std::max(*floor - feet_.y, 0.0));
    if (freeShare(move, around) < 1)
        return false;
    feet_ += move;
    return true;
}

void Walker::advance(Point velocity, double seconds, const Surroundings& around) {
    constexpr double mostSteps = 4000; // A faster walker gets less far, rather than take longer strides.
    const double longest =
        std::min(radius() / 2, around.ground ? around.ground->shape().cellWidth() / 2 : INFINITY);
    const double distance = std::min(glm::length(velocity) * seconds, mostSteps * longest);
    const int steps = std::max(int(std::ceil(distance / longest)), 1);
    const Point step = distance > 0 ? glm::normalize(velocity) * (distance / steps) : Point(0);
    bool blocked = distance == 0;
    for (int taken = 0; taken < steps; ++taken) {
        // Straight on, or else the part of the step that runs along whatever is in the way.
        blocked = blocked ||
                  std::ranges::none_of(std::array{0.0, 0.45, -0.45, 0.9, -0.9, 1.3, -1.3}, [&](double turn) {
                      return tryStep((step * std::cos(turn) + Point(-step.y, step.x) * std::sin(turn)) *
                                         std::cos(turn),
                                     around);
                  });
        const double air = feet_.y - floorAt(feet_, around).value_or(feet_.y);
        fallSpeed_ = air > knee() ? fallSpeed_ + 9.81 * seconds / steps : 0;
        const double drop = air > knee() ? std::min(air, fallSpeed_ * seconds / steps) : air;
        feet_.y -= drop * freeShare({0, -drop, 0}, around);
    }
}

} // namespace tilth
