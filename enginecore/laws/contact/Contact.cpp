#include "laws/Nearest.h"

namespace tilth {

namespace {

class Contact {
public:
    enum { Mass, Position, Velocity, Force, Radius, Driven, Surface };
    static constexpr std::array needs{reads("mass", 1),
                                      reads("position", 3),
                                      reads("velocity", 3),
                                      sumsForce,
                                      mayRead("radius", 1),
                                      mayRead("driven", 1),
                                      mayRead("surface", 4, TilthTriples)};
    /// Also the components of a surface.
    enum { Hardness, Damping, Thickness, Friction, Depth };
    static constexpr std::array parameters{
        TilthParameter{
            "hardness", "Hardness",
            "Of the terrain and of fixed objects: newtons for each square metre and each metre of dent.",
            "N/m³", 1.5e6, 0, 1e15},
        TilthParameter{"damping", "Damping",
                       "Newtons for each square metre and each metre a second into the surface.", "Ns/m³",
                       200, 0, 1e15},
        TilthParameter{"thickness", "Thickness", "How far above the surface contact begins.", "m", 0, 0, 1e4},
        TilthParameter{"friction", "Friction", "It is multiplied by that of a body's own surfaces.", nullptr,
                       0.6, 0, 10},
        TilthParameter{
            "depth", "Depth",
            "How far into a fixed object a mass is still pushed out. The terrain has no such limit.", "m",
            0.5, 0, 1e4}};

    /// Of an object. The law's friction is for that, and another object's is in proportion.
    static constexpr double usualFriction = 0.6;

    bool step(const Step& step) {
        survey(step);
        constexpr size_t batch = 128;
        step.parallel((step.bodies + batch - 1) / batch, [&](size_t index) {
            for (size_t body = index * batch; body < std::min(step.bodies, (index + 1) * batch); ++body)
                forFixedTouches(step, body, [&](const Touch& touch) {
                    step[Force].add(body, pushOn(step, body, touch, step[Force].vector(body)));
                });
        });
        touchSurfaces(step);
        return true;
    }

    double energy(const Step& step) {
        survey(step);
        double total = 0;
        for (size_t body = 0; body < step.bodies; ++body)
            forFixedTouches(step, body, [&](const Touch& touch) {
                total += stiffnessOf(step, body, touch) * touch.dent * touch.dent / 2;
            });
        return total;
    }

private:
    struct Skin {
        double area = 0;
        double friction = 0;
        std::uint32_t shell = 0; ///< The same for all corners of surfaces that hang together.
    };
    struct Touch {
        double dent;
        Vector normal;
        Vector velocity; ///< Of the mass, against what it touches.
        double mass;     ///< Reduced, if both can move.
        glm::dvec4 material;
        double sharpest = 0.25; ///< The most that (step x frequency)² may be. Where there is depth to spare,
                                ///< less gives a truer bounce.
    };

    static Vector cornerOf(const Step& step, size_t need, size_t row, int corner) {
        return step[need].vector(step[Surface].body(row, corner));
    }
    static glm::dmat3 cornersOf(const Step& step, size_t need, size_t row) {
        return {cornerOf(step, need, row, 0), cornerOf(step, need, row, 1), cornerOf(step, need, row, 2)};
    }
    static bool isFree(const Step& step, size_t body) {
        return step[Mass].at(body) > 0 && step[Driven].valueOr(body, 0) == 0;
    }

    std::uint32_t shellOf(std::uint32_t body) {
        while (skins_[body].shell != body)
            body = skins_[body].shell = skins_[skins_[body].shell].shell;
        return body;
    }

    /// A corner stands for a third of each of its triangles, and a lone mass for a square metre.
    void survey(const Step& step) {
        skins_.assign(step.bodies, {});
        for (std::uint32_t body = 0; body < step.bodies; ++body)
            skins_[body].shell = body;
        for (size_t row = 0; row < step[Surface].rows(); ++row) {
            const glm::dmat3 at = cornersOf(step, Position, row);
            const double share = glm::length(glm::cross(at[1] - at[0], at[2] - at[0])) / 6;
            for (int corner = 0; corner < 3; ++corner) {
                const std::uint32_t body = step[Surface].body(row, corner);
                skins_[body].area += share;
                skins_[body].friction += share * step[Surface].at(row, Friction);
                skins_[shellOf(body)].shell = shellOf(step[Surface].body(row, 0));
            }
        }
        for (Skin& skin : skins_)
            skin = skin.area > 0 ? Skin{skin.area, skin.friction / skin.area, skin.shell}
                                 : Skin{1, 1, skin.shell};
    }

    /// No harder than the step can follow, so that contact alone never blows up.
    double stiffnessOf(const Step& step, size_t body, const Touch& touch) const {
        const double given = touch.material[Hardness] * skins_[body].area;
        const double damping = touch.material[Damping] * skins_[body].area;
        // Nor so hard that the damper, up to a critical one, could not keep in step with it.
        const double squaredRatio = std::min(damping * damping / (4 * given * touch.mass + 1e-300), 1.0);
        return std::min(given, std::min(touch.sharpest, 0.04 / (squaredRatio + 1e-300)) * touch.mass /
                                   (step.seconds * step.seconds));
    }

    /// `others` is the force on it so far, which friction holds against if it can.
    Vector pushOn(const Step& step, size_t body, const Touch& touch, Vector others) const {
        const double stopping = 0.4 * touch.mass / step.seconds;
        const double sinking = -glm::dot(touch.velocity, touch.normal);
        // Where the step softens the spring, the damper follows, so that the bounce stays the same.
        const double stiffness = stiffnessOf(step, body, touch);
        const double damping =
            touch.material[Damping] * skins_[body].area *
            (stiffness > 0 ? std::sqrt(stiffness / (touch.material[Hardness] * skins_[body].area)) : 1);
        // The first step of a touch damps for as much of it as the mass has been in.
        const double share =
            touch.dent < sinking * step.seconds ? touch.dent / (sinking * step.seconds) + 0.5 : 1;
        const double push =
            std::max(stiffness * touch.dent + share * std::min(damping, stopping) * sinking, 0.0);
        Vector grip = -others - stopping * touch.velocity;
        grip -= touch.normal * glm::dot(grip, touch.normal);
        if (const double most = push * touch.material[Friction] * skins_[body].friction;
            glm::length(grip) > most)
            grip *= most / glm::length(grip);
        return touch.normal * push + grip;
    }

    template <class Visit>
    static void forFixedTouches(const Step& step, size_t body, Visit visit) {
        if (!isFree(step, body))
            return;
        const Vector place = step[Position].vector(body);
        const double skin = step[Radius].valueOr(body, 0) + step.parameters[Thickness];
        Touch touch{0,
                    {},
                    step[Velocity].vector(body),
                    step[Mass].at(body),
                    {step.parameters[Hardness], step.parameters[Damping], 0, step.parameters[Friction]},
                    0.1};
        touch.dent = skin - step.clearance(place, touch.normal);
        if (touch.dent > 0)
            visit(touch);

        const double reach = skin + step.parameters[Depth] + glm::length(touch.velocity) * step.seconds;
        NearestSurface nearest{reach};
        step.surfaces(place - reach, place + reach, [&](Vector a, Vector b, Vector c, Vector about) {
            if (nearest.take(place, a, b, c))
                touch.material[Friction] = step.parameters[Friction] * (about.x / usualFriction);
        });
        touch.normal = nearest.normal;
        touch.dent = skin - nearest.gap();
        if (nearest.isFound() && touch.dent > 0)
            visit(touch);
    }

    /// Each mass against the nearest triangle of each other shell, from either side.
    void touchSurfaces(const Step& step) {
        const Columns surface = step[Surface];
        if (surface.rows() == 0)
            return;
        boxes_.clear();
        const auto addBox = [&](Vector min, Vector max, double margin) {
            boxes_.insert(boxes_.end(), {glm::vec3(min - margin), glm::vec3(max + margin)});
        };
        for (size_t body = 0; body < step.bodies; ++body)
            addBox(step[Position].vector(body), step[Position].vector(body), step[Radius].valueOr(body, 0));
        for (size_t row = 0; row < surface.rows(); ++row) {
            const glm::dmat3 at = cornersOf(step, Position, row);
            addBox(glm::min(at[0], glm::min(at[1], at[2])), glm::max(at[0], glm::max(at[1], at[2])),
                   surface.at(row, Thickness));
        }
        pairs_.clear();
        step.host->overlaps(
            step.host->context, &boxes_[0].x, boxes_.size() / 2,
            [](void* data, std::uint32_t first, std::uint32_t second) {
                static_cast<Contact*>(data)->pairs_.emplace_back(first, second);
            },
            this);

        struct Near {
            std::uint32_t body;
            std::uint32_t shell;
            double distance;
            size_t row;
            auto operator<=>(const Near&) const = default;
        };
        std::vector<Near> near;
        for (const auto& [body, second] : pairs_)
            if (const size_t row = second - step.bodies; body < step.bodies && second >= step.bodies &&
                                                         isFree(step, body) &&
                                                         shellOf(body) != shellOf(surface.body(row))) {
                const glm::dmat3 at = cornersOf(step, Position, row);
                const Vector place = step[Position].vector(body);
                if (const double distance =
                        glm::distance(place, at * nearestShares(place, at[0], at[1], at[2]));
                    distance > 0)
                    near.push_back({body, shellOf(surface.body(row)), distance, row});
            }
        std::sort(near.begin(), near.end());
        for (size_t index = 0; index < near.size(); ++index)
            if (index == 0 || near[index].body != near[index - 1].body ||
                near[index].shell != near[index - 1].shell)
                touchTriangle(step, near[index].body, near[index].row);
    }

    void touchTriangle(const Step& step, size_t body, size_t row) const {
        const Columns surface = step[Surface];
        const glm::dmat3 at = cornersOf(step, Position, row);
        const Vector place = step[Position].vector(body);
        const Vector shares = nearestShares(place, at[0], at[1], at[2]);
        const double dent =
            step[Radius].valueOr(body, 0) + surface.at(row, Thickness) - glm::distance(place, at * shares);
        if (dent <= 0)
            return;
        double lightness = 1 / step[Mass].at(body);
        for (int corner = 0; corner < 3; ++corner)
            if (const double mass = step[Mass].at(surface.body(row, corner)); mass > 0)
                lightness += shares[corner] * shares[corner] / mass;
        const Vector push = pushOn(step, body,
                                   {dent,
                                    glm::normalize(place - at * shares),
                                    step[Velocity].vector(body) - cornersOf(step, Velocity, row) * shares,
                                    1 / lightness,
                                    {surface.vector(row), surface.at(row, Friction)}},
                                   Vector(0));
        step[Force].add(body, push);
        for (int corner = 0; corner < 3; ++corner)
            step[Force].add(surface.body(row, corner), -push * shares[corner]);
    }

    std::vector<Skin> skins_;
    std::vector<glm::vec3> boxes_;
    std::vector<std::pair<std::uint32_t, std::uint32_t>> pairs_;
};

} // namespace

} // namespace tilth

const TilthLaw* tilthLaw() {
    return tilth::describeLaw<tilth::Contact>(
        "contact", TilthReaction, "Keeps point masses out of the terrain, of fixed objects and of surfaces.");
}
