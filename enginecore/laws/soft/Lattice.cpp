#include "laws/soft/Lattice.h"
#include <bit>
#include <span>

namespace tilth {

namespace {

struct LinkRow {
    size_t first;
    size_t count;
    std::ptrdiff_t offset;
    double length;
    double give; ///< Compliance over the square of the short step.
};

/// No two of the links may share a particle.
template <size_t Stride>
void relaxRow(Particles& particles, const LinkRow& row) {
    double* x = &particles.places[0][row.first];
    double* y = &particles.places[1][row.first];
    double* z = &particles.places[2][row.first];
    const double* lightness = &particles.lightness[row.first];
    const auto [first, count, offset, length, give] = row;
#ifndef __clang__
#pragma GCC ivdep
#endif
    for (std::ptrdiff_t a = 0; a < std::ptrdiff_t(count); a += Stride) {
        const std::ptrdiff_t b = a + offset;
        const double dx = x[b] - x[a];
        const double dy = y[b] - y[a];
        const double dz = z[b] - z[a];
        const double distance = std::sqrt(dx * dx + dy * dy + dz * dz + 1e-30);
        const double both = lightness[a] + lightness[b];
        const double pull = (distance - length) / (distance * (both + give));
        const double onA = pull * lightness[a];
        const double onB = pull * lightness[b];
        x[a] += dx * onA;
        y[a] += dy * onA;
        z[a] += dz * onA;
        x[b] -= dx * onB;
        y[b] -= dy * onB;
        z[b] -= dz * onB;
    }
}

} // namespace

Lattice::Lattice(const Columns& rows, size_t row, size_t start)
    : first(start),
      counts(rows.vector(row)),
      spacing(rows.vector(row, 3)),
      friction(rows.at(row, 9)),
      meetsItself(rows.at(row, 10) != 0),
      damping_(rows.at(row, 8)),
      airArea_(rows.at(row, 11)) {
    const double stiffness = rows.at(row, 6);
    const bool isBlock = counts.z > 1;
    const double shear = isBlock ? stiffness : stiffness / 20; // A weave gives far more on the bias.
    const double bending = stiffness * rows.at(row, 7) / 10;
    families_ = {{{1, 1, 0}, shear},     {{-1, 1, 0}, shear},    {{1, 0, 1}, shear},    {{-1, 0, 1}, shear},
                 {{0, 1, 1}, shear},     {{0, -1, 1}, shear},    {{2, 0, 0}, bending},  {{0, 2, 0}, bending},
                 {{1, 0, 0}, stiffness}, {{0, 1, 0}, stiffness}, {{0, 0, 1}, stiffness}};
    std::erase_if(families_, [&](const Family& family) {
        return family.stiffness <= 0 || glm::any(glm::greaterThanEqual(glm::abs(family.way), counts));
    });
}

template <class Visit>
void Lattice::forRows(const Family& family, Visit visit) const {
    const glm::ivec3 from = glm::max(-family.way, 0);
    const glm::ivec3 to = counts - glm::max(family.way, 0);
    const auto indexOf = [&](glm::ivec3 cell) {
        return cell.x + counts.x * (cell.y + std::ptrdiff_t(counts.y) * cell.z);
    };
    for (int z = from.z; z < to.z; ++z)
        for (int y = from.y; y < to.y; ++y)
            visit(first + indexOf({from.x, y, z}), size_t(to.x - from.x), indexOf(family.way));
}

double Lattice::lightestOf(const Particles& particles) const {
    return std::ranges::max(std::span(particles.lightness).subspan(first, size())) + 1e-30;
}

double Lattice::longestStep(const Particles& particles) const {
    if (families_.empty())
        return INFINITY;
    // A rope's stretch is solved exactly, so only its waves across set a limit.
    return isRope()
               ? 0.4 * std::sqrt(spacing.x / (tension_ * lightestOf(particles) + 1e-30))
               : (counts.z > 1 ? 0.3 : 1) / std::sqrt(families_.back().stiffness * lightestOf(particles));
}

void Lattice::relax(Particles& particles, double seconds) {
    if (isRope()) {
        relaxRope(particles, seconds);
        return;
    }
    for (const Family& family : families_) {
        const double length = lengthOf(family);
        const double give = 1 / (family.stiffness * seconds * seconds);
        forRows(family, [&](size_t start, size_t count, std::ptrdiff_t offset) {
            const auto from = [&](size_t skipped) {
                return LinkRow{start + skipped, count - skipped, offset, length, give};
            };
            if (family.way.y != 0 || family.way.z != 0)
                relaxRow<1>(particles, from(0));
            else // Along a row, neighbours take turns.
                for (size_t turn = 0; turn <= size_t(offset) && turn < count; ++turn)
                    (offset == 1 ? relaxRow<2> : relaxRow<3>)(particles, from(turn));
        });
    }
    if (counts.z > 1)
        keepVolumes(particles);
}

/// Links alone would let a cell turn inside out, and stay so. Here no corner of one gets below half its
/// volume.
void Lattice::keepVolumes(Particles& particles) const {
    const std::array strides{size_t(1), size_t(counts.x), size_t(counts.x) * counts.y};
    const double least = spacing.x * spacing.y * spacing.z / 2;
    for (size_t cell = first; cell < first + size(); ++cell)
        for (int corner = 0; corner < 8 && (corner > 0 || glm::all(glm::lessThan(cellOf(cell) + 1, counts)));
             ++corner) {
            const auto particleAt = [&](int bits) {
                return cell + (bits & 1) * strides[0] + (bits >> 1 & 1) * strides[1] +
                       (bits >> 2) * strides[2];
            };
            const std::array ends{particleAt(corner ^ 1), particleAt(corner ^ 2), particleAt(corner ^ 4),
                                  particleAt(corner)};
            const Vector a = (particles.at(ends[0]) - particles.at(ends[3]));
            const Vector b = particles.at(ends[1]) - particles.at(ends[3]);
            const Vector c = particles.at(ends[2]) - particles.at(ends[3]);
            const double hand = std::popcount(unsigned(corner)) % 2 == 0 ? 1 : -1;
            const double lack = least - hand * glm::dot(a, glm::cross(b, c));
            if (lack <= 0)
                continue;
            const std::array slopes{glm::cross(b, c), glm::cross(c, a), glm::cross(a, b),
                                    glm::cross(c - a, b - a)};
            double lightness = 1e-30;
            for (size_t end = 0; end < 4; ++end)
                lightness += particles.lightness[ends[end]] * glm::dot(slopes[end], slopes[end]);
            for (size_t end = 0; end < 4; ++end)
                particles.move(ends[end], slopes[end] * (0.2 * hand * std::min(lack, least) *
                                                         particles.lightness[ends[end]] / lightness));
        }
}

/// A chain's equations are tridiagonal, so all its links are solved at once, whatever hangs from it.
void Lattice::relaxRope(Particles& particles, double seconds) {
    struct Link {
        Vector way;
        double coupling; ///< To the next, once those before are eliminated.
        double pull;
    };
    const double give = 1 / (families_.back().stiffness * seconds * seconds);
    const double* lightness = &particles.lightness[first];
    std::vector<Link> links(size() - 1);
    for (size_t at = 0; at < links.size(); ++at) {
        const Vector span = particles.at(first + at + 1) - particles.at(first + at);
        const double length = glm::length(span) + 1e-30;
        links[at] = {span / length, 0, length - spacing.x};
    }
    for (size_t at = 0; at < links.size(); ++at) {
        const double below = at > 0 ? -lightness[at] * glm::dot(links[at - 1].way, links[at].way) : 0;
        const Link last = at > 0 ? links[at - 1] : Link{};
        const double pivot = lightness[at] + lightness[at + 1] + give - below * last.coupling;
        if (at + 1 < links.size())
            links[at].coupling = -lightness[at + 1] * glm::dot(links[at].way, links[at + 1].way) / pivot;
        links[at].pull = (links[at].pull - below * last.pull) / pivot;
    }
    for (size_t at = links.size() - 1; at-- > 0;)
        links[at].pull -= links[at].coupling * links[at + 1].pull;
    // A harder jerk would shake it sideways. It stretches instead, until the steps have become shorter.
    const double most = 0.4 * spacing.x / lightestOf(particles);
    tension_ *= std::exp(-seconds);
    for (size_t at = 0; at < links.size(); ++at) {
        const double pull = std::clamp(links[at].pull, -most / 100, most);
        tension_ = std::max(tension_, pull / (seconds * seconds));
        particles.move(first + at, links[at].way * (pull * lightness[at]));
        particles.move(first + at + 1, -links[at].way * (pull * lightness[at + 1]));
    }
}

void Lattice::feelAir(Particles& particles, Vector wind, double seconds) const {
    constexpr double halfDensity = 0.6;
    constexpr double skinShare = 0.03;
    const auto across = [&](size_t index, int cell, int count, size_t stride) {
        return particles.at(cell + 1 < count ? index + stride : index) -
               particles.at(cell > 0 ? index - stride : index);
    };
    size_t index = first;
    for (int row = 0; row < counts.y * counts.z; ++row)
        for (int column = 0; column < counts.x; ++column, ++index) {
            const Vector air = wind - particles.velocity[index];
            Vector headOn = air;
            if (counts.z == 1) {
                const Vector along = across(index, column, counts.x, 1);
                const Vector axis =
                    isRope() ? along : glm::cross(along, across(index, row, counts.y, counts.x));
                const Vector part = axis * (glm::dot(air, axis) / (glm::dot(axis, axis) + 1e-60));
                headOn = isRope() ? air - part : part;
            }
            const double rate = halfDensity * airArea_ * particles.lightness[index] * seconds;
            const double blow = rate * glm::length(headOn);
            const double rub = skinShare * rate * glm::length(air);
            particles.velocity[index] += (headOn * blow + air * rub) / (1 + blow + rub);
        }
}

/// Towards its motion as one rigid body, so that it neither slows nor stops turning.
void Lattice::damp(Particles& particles, double seconds) const {
    if (damping_ == 0)
        return;
    const size_t end = first + size();
    Vector centre(0);
    Vector drift(0);
    for (size_t index = first; index < end; ++index) {
        centre += particles.at(index);
        drift += particles.velocity[index];
    }
    centre /= double(size());
    drift /= double(size());
    Vector momentum(0);
    glm::dmat3 spread(0);
    for (size_t index = first; index < end; ++index) {
        const Vector arm = particles.at(index) - centre;
        momentum += glm::cross(arm, particles.velocity[index]);
        spread += glm::outerProduct(arm, arm);
    }
    const Vector turning =
        glm::inverse(glm::dmat3(1.000001 * (spread[0][0] + spread[1][1] + spread[2][2]) + 1e-20) - spread) *
        momentum;
    const double share = 1 - std::exp(-damping_ * seconds);
    for (size_t index = first; index < end; ++index)
        if (particles.lightness[index] > 0)
            particles.velocity[index] += share * (drift + glm::cross(turning, particles.at(index) - centre) -
                                                  particles.velocity[index]);
}

double Lattice::energy(const Particles& particles) const {
    double total = 0;
    for (const Family& family : families_)
        forRows(family, [&](size_t start, size_t count, std::ptrdiff_t offset) {
            for (size_t index = start; index < start + count; ++index)
                total += family.stiffness *
                         std::pow(glm::distance(particles.at(index), particles.at(index + offset)) -
                                      lengthOf(family),
                                  2) /
                         2;
        });
    return total;
}

} // namespace tilth
