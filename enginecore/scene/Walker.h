#pragma once

#include "spatial/World.h"
#include "terrain/Ground.h"

#include <optional>

namespace tilth {

/// What a walker stands on and bumps into.
struct Surroundings {
    const Ground* ground = nullptr; ///< With none, the floor is level at `floor`.
    double floor = 0;
    std::vector<const World*> obstacles;
    std::function<double(Point)>
        beyond; ///< The height where the ground has none. Without it, there is no going there.

    /// How far along the path a sphere gets; infinite if nothing is in the way. It leaves the ground out.
    double sweep(const Ray& path, double radius) const;
};

/// An upright body that is steered over the ground. Every move is swept, so it passes through nothing at any
/// speed. It steps onto what is below its knees, slides along walls, and stops at cliffs' feet and the
/// terrain's edge.
class Walker {
public:
    /// It is put on the ground, and lifted out of anything that it stands in.
    Walker(glm::dvec3 feet, double height, const Surroundings& around);

    void advance(Point velocity, double seconds, const Surroundings& around);
    glm::dvec3 feet() const { return feet_; }
    double height() const { return height_; }

private:
    double knee() const { return 0.22 * height_; }
    double radius() const { return 0.16 * height_; }
    std::optional<double> floorAt(glm::dvec3 place, const Surroundings& around) const;
    /// The share of a move that its body can make.
    double freeShare(glm::dvec3 move, const Surroundings& around) const;
    bool tryStep(Point step, const Surroundings& around);

    glm::dvec3 feet_;
    double height_;
    double fallSpeed_ = 0;
};

} // namespace tilth
