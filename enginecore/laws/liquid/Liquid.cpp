#include "laws/solids/Particles.h"

#include <span>

namespace tilth {

namespace {

/// Position-based fluids (Macklin and Müller, 2013). Each drop fills a cube of twice its radius, and is
/// pushed from wherever the cubes round it would fill more than all the space.
class Liquid {
public:
    enum { Radius = AfterSolids, Drops };
    static constexpr auto needs = solidNeedsAnd(false, reads("radius", 1), reads("drop", 1, TilthSparse));
    static constexpr std::array parameters{TilthParameter{
        "rounds", "Rounds", "Of pushing drops apart in each step. Deep liquid needs more, or it is squeezed.",
        nullptr, 3, 1, 100}};

    bool step(const Step& step) {
        load(step);
        if (drops_.size() == 0)
            return true;
        for (Member& member : members_.all)
            member.drift(-step.seconds);
        contacts_.gather(step, drops_, members_, reach_);
        findNeighbours(step);
        const auto rounds = int(step.parameters[0]);
        const double seconds = step.seconds / rounds;
        for (int round = 0; round < rounds; ++round) {
            for (Member& member : members_.all)
                member.drift(seconds);
            drops_.predict(seconds);
            spread(step, seconds);
            contacts_.resolve(drops_, members_, seconds);
            drops_.finish(seconds);
        }
        shareVelocities(step);
        members_.store(step);
        return drops_.store(step);
    }

    double energy(const Step& step) {
        load(step);
        return drops_.energy(step);
    }

private:
    void load(const Step& step) {
        if (members_.load(step)) {
            drops_ = {};
            seenAt_.clear();
            for (size_t row = 0; row < step[Drops].rows(); ++row)
                drops_.bodies.push_back(step[Drops].body(row));
            drops_.friction.resize(drops_.size(), 0.1); // Or lone drops would skate for ever.
        }
        drops_.load(step, step[Radius]);
        reach_ = drops_.size() > 0 ? 4 * std::ranges::max(drops_.radius) : 0;
    }

    /// With some slack, so that the lists serve until a drop has moved that far.
    void findNeighbours(const Step& step) {
        const double slack = reach_ / 10;
        bool isStale = seenAt_.empty();
        for (size_t drop = 0; drop < seenAt_.size() && !isStale; ++drop)
            isStale = glm::distance(drops_.at(drop), Vector(seenAt_[drop])) > slack;
        if (!isStale)
            return;
        seenAt_.resize(drops_.size());
        neighbours_.resize(drops_.size());
        for (size_t drop = 0; drop < drops_.size(); ++drop) {
            seenAt_[drop] = {drops_.at(drop), reach_ / 2 + slack};
            neighbours_[drop].clear();
        }
        step.overlaps(seenAt_, [&](std::uint32_t a, std::uint32_t b) {
            if (glm::distance(drops_.at(a), drops_.at(b)) < reach_ + 2 * slack) {
                neighbours_[a].push_back(b);
                neighbours_[b].push_back(a);
            }
        });
    }

    template <class Work>
    void forDrops(const Step& step, Work work) const {
        constexpr size_t batch = 256;
        step.parallel((drops_.size() + batch - 1) / batch, [&](size_t index) {
            for (size_t drop = index * batch; drop < std::min(drops_.size(), (index + 1) * batch); ++drop)
                work(drop);
        });
    }

    /// Calls `visit(other, share, slope)` for each drop in reach: the share of the space that it fills here,
    /// and the direction in which that grows, for each metre. The slope is of a pointed kernel, so drops
    /// never pair up.
    template <class Visit>
    void forNeighbours(size_t drop, Visit visit) const {
        const Vector place = drops_.at(drop);
        const double perMetre = 1 / reach_;
        for (const std::uint32_t other : neighbours_[drop]) {
            const Vector towards = (drops_.at(other) - place) * perMetre;
            const double squared = glm::dot(towards, towards);
            if (squared >= 1)
                continue;
            const double distance = std::sqrt(squared) + 1e-12;
            const double left = 1 - squared;
            const double size = sizeOf(other);
            visit(other, size * left * left * left,
                  towards * (size * 9.14 * perMetre * (1 - distance) * (1 - distance) / distance));
        }
    }

    /// Scaled so that a cubic packing fills exactly all the space.
    double sizeOf(size_t drop) const {
        const double side = 2 * drops_.radius[drop] / reach_;
        return side * side * side * 8 / 5.15625;
    }

    void spread(const Step& step, double seconds) {
        // A wall fills the half space behind it.
        std::vector<glm::dvec4> walled(drops_.size(), glm::dvec4(0));
        for (const auto& [drop, normal, offset, friction] : contacts_.walls) {
            const double u =
                std::clamp((glm::dot(drops_.at(drop), normal) - offset) / reach_ + 0.02, 0.0, 1.0);
            const double s = u * u;
            walled[drop] +=
                315.0 / 256 *
                glm::dvec4(-normal * (std::pow(1 - s, 4) / reach_),
                           128.0 / 315 - u * (1 - s * (4.0 / 3 - s * (6.0 / 5 - s * (4.0 / 7 - s / 9)))));
        }
        std::vector<double> pressure(drops_.size());
        forDrops(step, [&](size_t drop) {
            double filled = sizeOf(drop) + walled[drop].w;
            Vector own = walled[drop];
            double softness = 0.5 / (reach_ * reach_);
            forNeighbours(drop, [&](size_t, double share, Vector slope) {
                filled += share;
                own += slope;
                softness += glm::dot(slope, slope);
            });
            pressure[drop] = std::max(filled - 1, 0.0) / (2 * (softness + glm::dot(own, own)));
        });
        std::vector<Vector> shifts(drops_.size());
        forDrops(step, [&](size_t drop) {
            Vector shift = -Vector(walled[drop]) * pressure[drop];
            forNeighbours(drop, [&](size_t other, double, Vector slope) {
                const double own = drops_.lightness[drop];
                shift -=
                    slope * ((pressure[drop] + pressure[other]) * 2 * own / (own + drops_.lightness[other]));
            });
            // Drops that start inside each other part without a blast.
            shifts[drop] = shift * std::min(0.5 * seconds / (glm::length(shift) + 1e-30), 1.0);
        });
        for (size_t drop = 0; drop < drops_.size(); ++drop)
            drops_.move(drop, shifts[drop]);
    }

    void shareVelocities(const Step& step) {
        const std::vector<Vector> own = drops_.velocity;
        forDrops(step, [&](size_t drop) {
            const double rate = 1 - std::exp(-step[Drops].at(drop) * step.seconds);
            forNeighbours(drop, [&](size_t other, double share, Vector) {
                drops_.velocity[drop] += (own[other] - own[drop]) * (share * rate);
            });
        });
    }

    Members members_;
    Particles drops_;
    ParticleContacts contacts_;
    std::vector<std::vector<std::uint32_t>> neighbours_;
    std::vector<glm::dvec4> seenAt_;
    double reach_ = 0;
};

} // namespace

} // namespace tilth

const TilthLaw* tilthLaw() {
    return tilth::describeLaw<tilth::Liquid>("liquid", TilthAdvance,
                                             "Lets the drops of a liquid flow, splash and fill things.");
}
