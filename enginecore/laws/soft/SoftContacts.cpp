#include "laws/soft/SoftContacts.h"

namespace tilth {

namespace {

/// How far along each of two segments they are nearest. Either may have no length.
glm::dvec2 nearestAlong(Vector first, Vector second, Vector between) {
    const double a = glm::dot(first, first) + 1e-30;
    const double b = glm::dot(second, second) + 1e-30;
    const double both = glm::dot(first, second);
    const double onFirst = glm::dot(first, between);
    const double onSecond = glm::dot(second, between);
    const double guess =
        std::clamp((onFirst * b - both * onSecond) / (a * b * (1 + 1e-9) - both * both), 0.0, 1.0);
    const double other = std::clamp((both * guess - onSecond) / b, 0.0, 1.0);
    return {std::clamp((both * other + onFirst) / a, 0.0, 1.0), other};
}

} // namespace

void SoftContacts::gather(const Step& step, const std::vector<Lattice>& lattices,
                          const Particles& particles) {
    if (lattices.size() == 1 && !lattices[0].meetsItself)
        return;
    // What all have in common brings none nearer to another.
    double strayed = seenAt_.empty() ? INFINITY : 0;
    double fastest = 0;
    const size_t middle = particles.size() / 2;
    for (size_t index = 0; index < particles.size(); ++index) {
        fastest = std::max(fastest, glm::distance(particles.velocity[index], particles.velocity[middle]));
        if (!seenAt_.empty())
            strayed = std::max(strayed, glm::distance(particles.at(index) - seenAt_[index],
                                                      particles.at(middle) - seenAt_[middle]));
    }
    if (strayed + fastest * step.seconds < slack_)
        return;

    capsules_.clear();
    slack_ = INFINITY;
    for (const Lattice& lattice : lattices) {
        const double pitch = std::min({lattice.spacing.x, lattice.spacing.y, lattice.spacing.z});
        slack_ = std::min(slack_, std::clamp(2 * fastest * step.seconds, 0.5 * pitch, 1.5 * pitch));
        const auto span = size_t(lattice.isRope());
        for (size_t index = lattice.first; index + span < lattice.first + lattice.size(); ++index)
            capsules_.push_back(
                {index, index + span, lattice.isRope() ? particles.radius[index] : 0.5 * pitch, &lattice});
    }
    std::vector<glm::dvec4> spheres;
    spheres.reserve(capsules_.size());
    for (const auto& [from, to, radius, lattice] : capsules_)
        spheres.emplace_back((particles.at(from) + particles.at(to)) / 2.0,
                             glm::distance(particles.at(from), particles.at(to)) / 2 + radius + slack_);
    pairs_.clear();
    step.overlaps(spheres, [&](std::uint32_t a, std::uint32_t b) {
        if (glm::distance(Vector(spheres[a]), Vector(spheres[b])) > spheres[a].w + spheres[b].w)
            return;
        if (const Lattice& lattice = *capsules_[a].lattice; &lattice == capsules_[b].lattice) {
            // Near neighbours are kept apart by their links.
            const glm::ivec3 apart =
                glm::abs(lattice.cellOf(capsules_[a].from) - lattice.cellOf(capsules_[b].from));
            if (!lattice.meetsItself || std::max({apart.x, apart.y, apart.z}) <=
                                            1 + 2 * capsules_[a].radius / lattice.spacing.x + 0.01)
                return;
        }
        pairs_.emplace_back(a, b);
    });
    seenAt_.resize(particles.size());
    for (size_t index = 0; index < particles.size(); ++index)
        seenAt_[index] = particles.at(index);
}

void SoftContacts::resolve(Particles& particles, double seconds) const {
    for (const auto& [first, second] : pairs_) {
        const Capsule& a = capsules_[first];
        const Capsule& b = capsules_[second];
        const glm::dvec2 along = a.from == a.to && b.from == b.to
                                     ? glm::dvec2(0)
                                     : nearestAlong(particles.at(a.to) - particles.at(a.from),
                                                    particles.at(b.to) - particles.at(b.from),
                                                    particles.at(b.from) - particles.at(a.from));
        const std::array ends{a.from, a.to, b.from, b.to};
        const std::array shares{along.x - 1, -along.x, 1 - along.y, along.y};
        Vector apart(0);
        for (size_t end = 0; end < 4; ++end)
            apart += shares[end] * particles.at(ends[end]);
        const double distance = glm::length(apart);
        const double depth = a.radius + b.radius - distance;
        if (depth <= 0 || distance == 0)
            continue;
        Vector slip = apart;
        double lightness = 1e-30;
        for (size_t end = 0; end < 4; ++end) {
            slip -= shares[end] * particles.before[ends[end]];
            lightness += shares[end] * shares[end] * particles.lightness[ends[end]];
        }
        const Vector shift =
            shiftOutOf(depth, apart / distance, slip, a.lattice->friction * b.lattice->friction, seconds);
        for (size_t end = 0; end < 4; ++end)
            particles.move(ends[end], shift * (shares[end] * particles.lightness[ends[end]] / lightness));
    }
}

} // namespace tilth
