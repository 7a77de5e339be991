#pragma once

#include "base/Sprite.h"
#include "scene/Placement.h"
#include "scene/Walker.h"
#include "terrain/Ground.h"

namespace tilth {

struct Wind {
    glm::dvec3 velocity{2, 0, 0};

    static const Kind& kind();
};

/// A source of particles. Each particle's path is a formula of its age, so any moment can be shown at once,
/// in any order, and at time 0 the emitter has always been running.
struct Emitter {
    Placement place;
    enum class Preset { Fire, Smoke, Rain, Sprinkler } preset = Preset::Fire;
    double rate = 1;
    double life = 1;
    double speed = 1;
    double size = 1;
    double spread = 1;
    Colour colour{255, 255, 255};
    int seed = 1;
    Colour endColour{255, 255, 255};
    double endSize = 1;
    std::string picture;
    int frameColumns = 1;
    int frameRows = 1;
    enum class Meeting { Sink, Vanish, Bounce } meeting = Meeting::Sink;
    double bounce = 0.4;

    static constexpr int mostAlive = 100'000;

    static const Kind& kind();
    /// The highest `rate` that keeps within `mostAlive`; any higher counts as this.
    double highestRate() const;
    /// Appends those that are alive and above the ground.
    void addSprites(const glm::dmat4& toWorld, double seconds, glm::dvec3 wind, const Surroundings& around,
                    std::vector<Sprite>& sprites) const;
};

/// How far a particle has got, and how fast it is, under a steady acceleration and a drag towards the wind's
/// velocity. `drag` is per second.
struct Flight {
    glm::dvec3 offset;
    glm::dvec3 velocity;

    static Flight after(double age, glm::dvec3 launch, glm::dvec3 acceleration, double drag, glm::dvec3 wind);
};

} // namespace tilth
