#include "simulation/Recording.h"

#include "spatial/Rotation.h"

namespace tilth {

void Recording::add(Instant instant) {
    stepsSince_ = 0;
    for (; !instants_.empty() && instants_.back()->seconds >= instant.seconds; instants_.pop_back())
        bytes_ -= instants_.back()->bytes();
    if (instants_.size() > 2 && (bytes_ + instant.bytes() > mostBytes_ || instants_.size() >= mostInstants)) {
        bytes_ = 0;
        for (size_t index = 0; 2 * index < instants_.size(); ++index)
            bytes_ += (instants_[index] = instants_[2 * index])->bytes();
        instants_.resize((instants_.size() + 1) / 2);
        stride_ *= 2;
        wasThinned_ = true;
    }
    bytes_ += instant.bytes();
    instants_.push_back(std::make_shared<const Instant>(std::move(instant)));
}

size_t Recording::indexAt(double seconds) const {
    const size_t next =
        std::ranges::lower_bound(instants_.begin(), instants_.end() - 1, seconds, {}, &Instant::seconds) -
        instants_.begin();
    return next > 0 && seconds - instants_[next - 1]->seconds < instants_[next]->seconds - seconds ? next - 1
                                                                                                   : next;
}

std::span<const BodyQuantity> BodyQuantity::all() {
    using Vector = glm::dvec3;
    static const std::vector<BodyQuantity> quantities{
        {"Height", "m", {}, [](const BodyState& body, double) { return Vector(body.toWorld[3].y); }},
        {"Position",
         "m",
         {"x", "y", "z"},
         [](const BodyState& body, double) { return Vector(body.toWorld[3]); }},
        {"Speed",
         "m/s",
         {},
         [](const BodyState& body, double) { return Vector(glm::length(body.velocity)); }},
        {"Velocity", "m/s", {"x", "y", "z"}, [](const BodyState& body, double) { return body.velocity; }},
        {"Rotation",
         "°",
         {"pitch", "yaw", "roll"},
         [](const BodyState& body, double) { return degreesFromRotation(rotationOf(body.toWorld)); }},
        {"Spin",
         "°/s",
         {"x", "y", "z"},
         [](const BodyState& body, double) { return glm::degrees(body.turning); }},
        {"Momentum",
         "kg m/s",
         {"x", "y", "z"},
         [](const BodyState& body, double mass) { return body.velocity * mass; }},
        {"Energy of travel",
         "J",
         {},
         [](const BodyState& body, double mass) {
             return Vector(mass * glm::dot(body.velocity, body.velocity) / 2);
         }},
    };
    return quantities;
}

} // namespace tilth
