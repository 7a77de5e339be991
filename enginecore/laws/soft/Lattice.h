#pragma once

#include "laws/solids/Particles.h"

namespace tilth {

/// A rope, a cloth or a jelly: particles in a row, a sheet or a block, with X running fastest. Its links are
/// solved by extended position-based dynamics in short steps (Macklin and others, 2019).
class Lattice {
public:
    static constexpr std::uint32_t components = 12;

    /// `start` is the place of its first particle among all.
    Lattice(const Columns& rows, size_t row, size_t start);

    size_t first;
    glm::ivec3 counts;
    Vector spacing;
    double friction;
    bool meetsItself;

    size_t size() const { return size_t(counts.x) * counts.y * counts.z; }
    bool isRope() const { return counts.y == 1; }
    glm::ivec3 cellOf(size_t particle) const {
        const int own = int(particle - first);
        return {own % counts.x, own / counts.x % counts.y, own / (counts.x * counts.y)};
    }
    /// The longest short step at which it is as stiff as it should be.
    double longestStep(const Particles& particles) const;

    /// Once a step, on the velocities.
    void feelAir(Particles& particles, Vector wind, double seconds) const;
    void damp(Particles& particles, double seconds) const;
    /// Once a short step, on the places.
    void relax(Particles& particles, double seconds);
    double energy(const Particles& particles) const;

private:
    /// All the links that lead the same way.
    struct Family {
        glm::ivec3 way;
        double stiffness;
    };

    /// Calls `visit(particle, count, offset)` for each row of links.
    template <class Visit>
    void forRows(const Family& family, Visit visit) const;
    double lengthOf(const Family& family) const { return glm::length(Vector(family.way) * spacing); }
    void relaxRope(Particles& particles, double seconds);
    void keepVolumes(Particles& particles) const;
    double lightestOf(const Particles& particles) const;

    std::vector<Family> families_;
    double damping_;
    double airArea_;     // Of each particle.
    double tension_ = 0; // The greatest in a rope, lately.
};

} // namespace tilth
