#include "laws/solids/Members.h"

#include <set>
#include <utility>

namespace tilth {

namespace {

/// By impulses, once all has moved. Only what is closing in collides, so masses may start in one place.
class Collisions {
public:
    enum { Radius = AfterSolids, Driven, Spring };
    static constexpr auto needs =
        solidNeedsAnd(false, reads("radius", 1), mayRead("driven", 1), mayRead("spring", 3, TilthPairs));
    static constexpr std::array parameters{
        TilthParameter{"bounce", "Bounce",
                       "The share of their speed that point masses keep. A rigid body's own multiplies it.",
                       nullptr, 0.8, 0, 1}};

    bool step(const Step& step) {
        if (revision_ != step.revision)
            survey(step);
        std::vector<size_t> points;
        std::vector<glm::dvec4> spheres;
        for (size_t body = 0; body < step.bodies; ++body)
            if (!isSolid_[body] && step[Driven].valueOr(body, 0) == 0) {
                points.push_back(body);
                spheres.emplace_back(step[Position].vector(body),
                                     step[Radius].at(body) +
                                         glm::length(step[Velocity].vector(body)) * step.seconds);
            }
        if (points.empty())
            return true;
        members_.load(step);
        for (const Member& member : members_.all)
            spheres.emplace_back(member.centre, member.reach + glm::length(member.velocity) * step.seconds);
        std::vector<std::pair<size_t, size_t>> pairs;
        step.overlaps(spheres, [&](size_t a, size_t b) {
            if (a < points.size() && (b >= points.size() || !linked_.contains({points[a], points[b]})))
                pairs.emplace_back(a, b);
        });
        bool hasMet = true;
        for (int round = 0; round < 10 && std::exchange(hasMet, false); ++round)
            for (const auto& [a, b] : pairs)
                hasMet |= b < points.size() ? meetPoint(step, points[a], points[b], round == 0)
                                            : meetSolid(step, points[a], members_.all[b - points.size()]);
        members_.store(step);
        return true;
    }

private:
    void survey(const Step& step) {
        revision_ = step.revision;
        isSolid_.assign(step.bodies, false);
        for (size_t row = 0; row < step[Solid].rows(); ++row)
            isSolid_[step[Solid].body(row)] = true;
        linked_.clear();
        for (size_t row = 0; row < step[Spring].rows(); ++row)
            linked_.insert(std::minmax<size_t>({step[Spring].body(row, 0), step[Spring].body(row, 1)}));
    }

    static double lightnessOf(const Step& step, size_t body) {
        return step[Mass].at(body) > 0 ? 1 / step[Mass].at(body) : 0;
    }

    /// What is only pressed on does not bounce.
    static double reboundOf(const Step& step, size_t body, double closing, double bounce) {
        return closing > 2 * glm::length(step[Force].vector(body)) * lightnessOf(step, body) * step.seconds
                   ? 1 + bounce
                   : 1;
    }

    static void kick(const Step& step, size_t body, Vector impulse, double ago) {
        step[Velocity].add(body, impulse * lightnessOf(step, body));
        step[Position].add(body, impulse * (lightnessOf(step, body) * ago));
    }

    /// Once they may have been deflected, where they came from is no longer known.
    static bool meetPoint(const Step& step, size_t a, size_t b, bool cameStraight) {
        const Vector apart = step[Position].vector(b) - step[Position].vector(a);
        const Vector velocity = step[Velocity].vector(b) - step[Velocity].vector(a);
        const double squared = glm::dot(velocity, velocity);
        const double past = glm::dot(apart, velocity);
        const double root = past * past - squared * (glm::dot(apart, apart) -
                                                     std::pow(step[Radius].at(a) + step[Radius].at(b), 2));
        const double lightness = lightnessOf(step, a) + lightnessOf(step, b);
        if (root <= 0 || lightness == 0)
            return false;
        // They are put back to when they first touched.
        const double entered = (past + std::sqrt(root)) / squared;
        const double ago = std::min(entered, step.seconds);
        const Vector then = apart - velocity * ago;
        if (entered < 0 || glm::dot(then, velocity) >= 0 ||
            ((entered > step.seconds || !cameStraight) && past >= 0))
            return false;
        const Vector normal = glm::normalize(then);
        const double closing = -glm::dot(velocity, normal);
        const double rebound = std::min(reboundOf(step, a, closing, step.parameters[0]),
                                        reboundOf(step, b, closing, step.parameters[0]));
        kick(step, a, -normal * (rebound * closing / lightness), ago);
        kick(step, b, normal * (rebound * closing / lightness), ago);
        return closing > 1e-9;
    }

    static bool meetSolid(const Step& step, size_t body, Member& solid) {
        const double radius = step[Radius].at(body);
        const Vector velocity = step[Velocity].vector(body) - solid.velocityAt(step[Position].vector(body));
        // Along its path, in strides that nothing could lie between.
        const int strides =
            int(std::min(glm::length(velocity) * step.seconds / (radius + solid.thinnest / 2), 100.0)) + 1;
        for (int stride = strides; stride-- > 0;) {
            const double back = step.seconds * stride / strides;
            const Vector place = step[Position].vector(body) - velocity * back;
            const auto gap = solid.gapTo(place, radius);
            if (!gap)
                continue;
            const double closing = -glm::dot(velocity, gap->normal);
            const Vector point = place - gap->normal * gap->width;
            const auto lightnessAlong = [&](Vector way) {
                return lightnessOf(step, body) + solid.lightnessAt(point, way);
            };
            if (closing <= 1e-9 || lightnessAlong(gap->normal) == 0)
                return false;
            const double push = closing * reboundOf(step, body, closing, step.parameters[0] * solid.bounce) /
                                lightnessAlong(gap->normal);
            Vector impulse = gap->normal * push;
            if (const Vector slip = velocity + gap->normal * closing; glm::length(slip) > 0)
                impulse -=
                    glm::normalize(slip) *
                    std::min(glm::length(slip) / lightnessAlong(glm::normalize(slip)), solid.friction * push);
            const double ago = std::min(back + (radius - gap->width) / closing, step.seconds);
            kick(step, body, impulse, ago);
            solid.push(point, -impulse, ago);
            return true;
        }
        return false;
    }

    Members members_;
    std::uint64_t revision_ = 0;
    std::vector<bool> isSolid_;
    std::set<std::pair<size_t, size_t>> linked_;
};

} // namespace

} // namespace tilth

const TilthLaw* tilthLaw() {
    return tilth::describeLaw<tilth::Collisions>("collisions", TilthAdvance,
                                                 "Bounces point masses off each other and off rigid bodies.");
}
