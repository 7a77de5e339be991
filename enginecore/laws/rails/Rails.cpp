#include "laws/Law.h"
#include <tuple>

namespace tilth {

namespace {

/// A rail gives whatever force across it keeps its body on it, so it works with any integrator.
struct Rails {
    enum { Rail, Mass, Position, Velocity, Force };
    enum { Place = 0, Heading = 3, Bend = 6, Friction = 9 };
    static constexpr std::array needs{reads("rail-point", 10, TilthSparse), reads("mass", 1),
                                      reads("position", 3), reads("velocity", 3), sumsForce};

    static bool step(const Step& step) {
        const Columns rail = step[Rail];
        for (size_t first = 0, end = 0; first < rail.rows(); first = end) {
            while (end < rail.rows() && rail.body(end) == rail.body(first))
                ++end;
            if (end - first > 1)
                hold(step, first, end - 1);
        }
        return true;
    }

    static void hold(const Step& step, size_t first, size_t last) {
        const Columns rail = step[Rail];
        const size_t body = rail.body(first);
        const Vector place = step[Position].vector(body);
        const Vector velocity = step[Velocity].vector(body);
        size_t piece = first;
        double share = 0;
        double least = INFINITY;
        for (size_t row = first; row < last; ++row) {
            const Vector along = rail.vector(row + 1) - rail.vector(row);
            const double own = glm::dot(place - rail.vector(row), along) / glm::dot(along, along);
            const Vector off = place - rail.vector(row) - along * std::clamp(own, 0.0, 1.0);
            // Where the rail crosses itself, the body keeps to the branch that it runs along.
            const double aside = glm::length(glm::cross(velocity, rail.vector(row, Heading))) * step.seconds;
            if (const double distance = glm::length(off) + 0.02 * aside; distance < least)
                std::tie(least, piece, share) = std::tuple(distance, row, own);
        }
        const auto between = [&](int part) {
            return glm::mix(rail.vector(piece, part), rail.vector(piece + 1, part),
                            std::clamp(share, 0.0, 1.0));
        };
        const Vector heading = glm::normalize(between(Heading));
        const Vector chord = rail.vector(piece + 1) - rail.vector(piece);
        const double inside = std::clamp(share, 0.0, 1.0);
        const Vector off =
            place - between(Place) + between(Bend) * (glm::dot(chord, chord) * inside * (1 - inside) / 2);
        const bool isAtStop = rail.vector(first) != rail.vector(last) &&
                              ((piece == first && share < 0) || (piece + 1 == last && share > 1));
        const auto across = [&](Vector vector) { return vector - heading * glm::dot(vector, heading); };

        const double mass = step[Mass].at(body);
        const double speed = glm::dot(velocity, heading);
        const Vector others = step[Force].vector(body);
        const double rate = 0.25 / step.seconds;
        const Vector drift = -mass * rate * (2.0 * velocity + rate * off);
        const Vector support = mass * speed * speed * between(Bend) - across(others);
        const double most = rail.at(piece, Friction) * glm::length(support);
        double forwards = std::clamp(-glm::dot(others, heading) - 2 * rate * mass * speed, -most, most);
        if (const double stop = glm::dot(drift, heading); isAtStop && stop * share < 0)
            forwards += stop;
        step[Force].add(body, support + across(drift) + heading * forwards);
    }
};

} // namespace

} // namespace tilth

const TilthLaw* tilthLaw() {
    return tilth::describeLaw<tilth::Rails>("rails", TilthReaction,
                                            "Holds bodies to the curves of their rails.");
}
