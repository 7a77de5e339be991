#include "laws/solids/Members.h"

#include <numbers>

namespace tilth {

namespace {

struct Displaced {
    double volume = 0;
    Vector centre{0}; ///< From the body's centre of mass.
};

Displaced byBall(double radius, double depthOfCentre) {
    const double wet = std::clamp(depthOfCentre + radius, 0.0, 2 * radius);
    return {std::numbers::pi * wet * wet * (radius - wet / 3)};
}

/// Over tetrahedra from a point of the water's surface, so that the cut itself adds nothing.
Displaced byFacets(const Member& member, double depthOfCentre) {
    const Vector apex(0, std::clamp(depthOfCentre, -member.reach, member.reach), 0);
    const glm::dmat3 turn = glm::mat3_cast(member.turn);
    Displaced sum;
    for (const Member::Facets& facets : member.pieces)
        for (const glm::dmat3& own : facets.triangles) {
            const glm::dmat3 corners = turn * own - glm::dmat3(apex, apex, apex);
            std::array<Vector, 4> wet{};
            size_t count = 0;
            for (int corner = 0; corner < 3; ++corner) {
                const Vector from = corners[corner];
                const Vector to = corners[(corner + 1) % 3];
                if (from.y < 0)
                    wet[count++] = from;
                if ((from.y < 0) != (to.y < 0))
                    wet[count++] = glm::mix(from, to, from.y / (from.y - to.y));
            }
            for (size_t last = 2; last < count; ++last) {
                const double part = glm::dot(wet[0], glm::cross(wet[last - 1], wet[last])) / 6;
                sum.volume += part;
                sum.centre += part * (wet[0] + wet[last - 1] + wet[last]) / 4.0;
            }
        }
    return sum.volume > 0
               ? Displaced{sum.volume * member.volume / member.facetVolume, apex + sum.centre / sum.volume}
               : Displaced{};
}

class Buoyancy {
public:
    enum { Water = AfterSolids, Gravity, Radius, Bulk, Torque };
    static constexpr auto needs =
        solidNeedsAnd(false, reads("water-field", 4, TilthField), reads("gravity-field", 4, TilthField),
                      mayRead("radius", 1), mayRead("bulk", 1), sumsTorque);
    enum { Density, Drag };
    static constexpr std::array parameters{
        TilthParameter{"density", "Density", "Fresh water has 1000, and the sea about 1025.", "kg/m³", 1000,
                       0, 1e5},
        TilthParameter{"drag", "Drag", "How soon what floats takes on the water's own velocity.", "/s", 2, 0,
                       100}};

    bool step(const Step& step) {
        members_.load(step);
        std::vector<bool> isSolid(step.bodies);
        for (const Member& member : members_.all) {
            isSolid[member.body] = true;
            const glm::dvec4 water = step[Water].sample(member.centre);
            const double depth = water.w - member.centre.y;
            if (member.lightness == 0 || !(depth > -member.reach))
                continue;
            const Displaced displaced =
                member.pieces.empty() ? byBall(member.reach, depth) : byFacets(member, depth);
            const Vector lift = pushOn(step, member.body, displaced.volume, water);
            if (step[Torque].rows() > 0) {
                const Vector spin =
                    member.turn * (member.inertia * (glm::conjugate(member.turn) * member.turning));
                step[Torque].add(member.body, glm::cross(displaced.centre, lift) -
                                                  spin * dragOn(step, member.body, displaced.volume, 0));
            }
        }
        for (size_t body = 0; body < step.bodies; ++body) {
            const double radius = step[Radius].valueOr(body, 0);
            if (isSolid[body] || radius == 0 || step[Mass].at(body) == 0)
                continue;
            const Vector place = step[Position].vector(body);
            const glm::dvec4 water = step[Water].sample(place);
            const double bulk = step[Bulk].valueOr(body, 0);
            if (const double volume = byBall(radius, water.w - place.y).volume; volume > 0)
                pushOn(step, body, bulk > 0 ? bulk * volume / byBall(radius, radius).volume : volume, water);
        }
        return true;
    }

private:
    /// In kg/s, and no more than the step can follow.
    static double dragOn(const Step& step, size_t body, double volume, double speed) {
        return std::min(step.parameters[Density] * volume * step.parameters[Drag] * (1 + speed / 2),
                        0.5 * step[Mass].at(body) / step.seconds);
    }

    /// Gives the lift.
    static Vector pushOn(const Step& step, size_t body, double volume, Vector flow) {
        const Vector lift =
            -Vector(step[Gravity].sample(step[Position].vector(body))) * (step.parameters[Density] * volume);
        const Vector current = flow - step[Velocity].vector(body);
        step[Force].add(body, lift + current * dragOn(step, body, volume, glm::length(current)));
        return lift;
    }

    Members members_;
};

} // namespace

} // namespace tilth

const TilthLaw* tilthLaw() {
    return tilth::describeLaw<tilth::Buoyancy>(
        "buoyancy", TilthForce, "Floats bodies in the sea, lakes and rivers, and carries them along.");
}
