#pragma once

#include "laws/solids/Members.h"

namespace tilth {

/// Bodies that are moved by correcting their places over short steps, as cloth and liquid are.
struct Particles {
    std::vector<size_t> bodies;
    std::vector<double> friction;
    std::array<std::vector<double>, 3> places; ///< By axis, so that rows of them can be worked on at once.
    std::vector<Vector> before;                ///< At the start of the short step.
    std::vector<Vector> velocity;
    std::vector<Vector> acceleration;
    std::vector<double> lightness; ///< 1 / mass, or 0 for one that is held.
    std::vector<double> radius;

    size_t size() const { return bodies.size(); }
    Vector at(size_t index) const { return {places[0][index], places[1][index], places[2][index]}; }
    void set(size_t index, Vector place) {
        for (int axis = 0; axis < 3; ++axis)
            places[axis][index] = place[axis];
    }
    void move(size_t index, Vector shift) { set(index, at(index) + shift); }

    void load(const Step& step, const Columns& radii);
    void predict(double seconds);
    /// Takes the velocities from how far they went.
    void finish(double seconds);
    bool store(const Step& step) const;
    double energy(const Step& step) const;
};

/// The shift that takes a particle out of a surface, and holds it by friction. `slip` is how far it went over
/// the surface in this short step.
Vector shiftOutOf(double depth, Vector normal, Vector slip, double friction, double seconds);

/// Where particles may touch the scenery and the solids during one step.
class ParticleContacts {
public:
    /// A piece of scenery, taken as flat.
    struct Wall {
        size_t particle;
        Vector normal;
        double offset; ///< Of its plane from the origin.
        double friction;
    };

    std::vector<Wall> walls;

    /// Those within `margin` of touching by the end of the step count.
    void gather(const Step& step, const Particles& particles, const Members& members, double margin);
    void resolve(Particles& particles, Members& members, double seconds) const;

private:
    void gatherWalls(const Step& step, size_t particle, Vector place, double reach, bool hasObjects);

    std::vector<std::pair<size_t, size_t>> nearMembers_;
};

} // namespace tilth
