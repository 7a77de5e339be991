#pragma once

#include "laws/soft/Lattice.h"

namespace tilth {

/// Keeps soft bodies out of themselves and each other. A rope is a chain of capsules, and any other is a ball
/// round each particle, so large that no other fits between.
class SoftContacts {
public:
    /// It looks again only once something has moved far enough to matter.
    void gather(const Step& step, const std::vector<Lattice>& lattices, const Particles& particles);
    void resolve(Particles& particles, double seconds) const;

private:
    struct Capsule {
        size_t from;
        size_t to; ///< The same, for a ball.
        double radius;
        const Lattice* lattice;
    };

    std::vector<Capsule> capsules_;
    std::vector<std::pair<std::uint32_t, std::uint32_t>> pairs_;
    std::vector<Vector> seenAt_;
    double slack_ = 0;
};

} // namespace tilth
