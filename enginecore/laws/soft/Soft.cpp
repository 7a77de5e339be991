#include "laws/soft/SoftContacts.h"
#include <utility>

namespace tilth {

namespace {

class Soft {
public:
    enum { Radius = AfterSolids, Lattices, Ties, Wind };
    static constexpr auto needs =
        solidNeedsAnd(false, reads("radius", 1), reads("lattice", Lattice::components, TilthSparse),
                      mayRead("tie", 3, TilthPairs), mayRead("wind", 3, TilthConstant));
    static constexpr std::array parameters{
        TilthParameter{"most-substeps", "Most substeps",
                       "Into which a step is cut. With too few, stiff things are softer than they should be.",
                       nullptr, 64, 1, 1000}};

    bool step(const Step& step) {
        load(step);
        const Vector wind = step[Wind].vectorOr(0, {});
        for (const Lattice& lattice : lattices_) {
            lattice.feelAir(particles_, wind, step.seconds);
            lattice.damp(particles_, step.seconds);
        }
        const auto substeps =
            int(std::min(std::max(std::ceil(step.seconds / longestSubstep()), 6.0), step.parameters[0]));
        const double seconds = step.seconds / substeps;
        // They have had their step already, and now go through it again.
        for (Member& member : members_.all)
            member.drift(-step.seconds);
        contacts_.gather(step, particles_, members_, 0);
        softContacts_.gather(step, lattices_, particles_);
        for (int substep = 0; substep < substeps; ++substep) {
            for (Member& member : members_.all)
                member.drift(seconds);
            particles_.predict(seconds);
            relax(seconds);
            softContacts_.resolve(particles_, seconds);
            contacts_.resolve(particles_, members_, seconds);
            particles_.finish(seconds);
        }
        members_.store(step);
        return particles_.store(step);
    }

    double energy(const Step& step) {
        load(step);
        double total = particles_.energy(step);
        for (const Lattice& lattice : lattices_)
            total += lattice.energy(particles_);
        return total;
    }

    double longestStep(const Step& step) {
        load(step);
        return longestSubstep() * step.parameters[0];
    }

private:
    struct Tie {
        size_t particle;
        size_t member;
        Vector anchor; ///< In the member's own frame.
    };

    void load(const Step& step) {
        if (members_.load(step))
            assemble(step);
        particles_.load(step, step[Radius]);
        for (const Tie& tie : ties_)
            particles_.lightness[tie.particle] = 0;
    }

    void assemble(const Step& step) {
        lattices_.clear();
        ties_.clear();
        particles_ = {};
        softContacts_ = {};
        for (size_t row = 0; row < step[Lattices].rows(); ++row) {
            const Lattice& lattice = lattices_.emplace_back(step[Lattices], row, particles_.size());
            for (size_t index = 0; index < lattice.size(); ++index)
                particles_.bodies.push_back(std::min(step[Lattices].body(row) + index, step.bodies - 1));
            particles_.friction.resize(particles_.size(), lattice.friction);
        }
        for (size_t row = 0; row < step[Ties].rows(); ++row)
            if (const auto found = std::ranges::find(particles_.bodies, step[Ties].body(row));
                found != particles_.bodies.end()) {
                const size_t number = members_.indexOf(step, step[Ties].body(row, 1));
                const Member& member = members_.all[number];
                ties_.push_back({size_t(found - particles_.bodies.begin()), number,
                                 glm::conjugate(member.turnInBox) * (step[Ties].vector(row) - member.inBox)});
            }
    }

    double longestSubstep() const {
        double longest = INFINITY;
        for (const Lattice& lattice : lattices_)
            longest = std::min(longest, lattice.longestStep(particles_));
        return longest;
    }

    /// A tied particle is a point of its body: it yields as that would, and passes on what it gets.
    void relax(double seconds) {
        std::vector<Vector> anchors;
        for (const auto& [particle, number, anchor] : ties_) {
            const Member& member = members_.all[number];
            const glm::dmat3& turning = member.turnLightness;
            particles_.set(particle, anchors.emplace_back(member.centre + member.turn * anchor));
            particles_.lightness[particle] =
                double(std::ranges::count(ties_, number, &Tie::member)) *
                (member.lightness +
                 glm::dot(anchor, anchor) * (turning[0][0] + turning[1][1] + turning[2][2]));
        }
        for (Lattice& lattice : lattices_)
            lattice.relax(particles_, seconds);
        for (size_t index = 0; const auto& [particle, number, anchor] : ties_) {
            const Vector from = anchors[index++];
            if (const double lightness = std::exchange(particles_.lightness[particle], 0); lightness > 0)
                members_.all[number].push(from, (particles_.at(particle) - from) / (lightness * seconds),
                                          seconds);
        }
    }

    Members members_;
    Particles particles_;
    std::vector<Lattice> lattices_;
    std::vector<Tie> ties_;
    ParticleContacts contacts_;
    SoftContacts softContacts_;
};

} // namespace

} // namespace tilth

const TilthLaw* tilthLaw() {
    return tilth::describeLaw<tilth::Soft>(
        "soft", TilthAdvance, "Moves ropes, cloths and jellies, in the wind and against all else.");
}
