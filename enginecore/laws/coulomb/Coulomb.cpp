#include "laws/Law.h"

namespace tilth {

namespace {

struct Coulomb {
    enum { Charge, Position, Force };
    static constexpr std::array needs{reads("charge", 1, TilthSparse), reads("position", 3), sumsForce};
    enum { Constant, Softening };
    static constexpr std::array parameters{
        TilthParameter{"constant", "Constant", "Coulomb's.", nullptr, 8.9875517923e9, 0, 1e15},
        TilthParameter{"softening", "Softening",
                       "Charges act as clouds of this size, so that near misses stay finite.", "m", 0, 0,
                       1e9}};

    /// Calls `visit(first, second, force on the first)`, and gives the energy of all pairs.
    template <class Visit>
    static double forPairs(const Step& step, Visit visit) {
        const Columns charge = step[Charge];
        double total = 0;
        for (size_t i = 0; i < charge.rows(); ++i)
            for (size_t j = 0; j < i; ++j) {
                const Vector offset =
                    step[Position].vector(charge.body(i)) - step[Position].vector(charge.body(j));
                const double squared =
                    glm::dot(offset, offset) + step.parameters[Softening] * step.parameters[Softening];
                if (squared == 0)
                    continue;
                const double pairEnergy =
                    step.parameters[Constant] * charge.at(i) * charge.at(j) / std::sqrt(squared);
                visit(charge.body(i), charge.body(j), offset * (pairEnergy / squared));
                total += pairEnergy;
            }
        return total;
    }

    static bool step(const Step& step) {
        forPairs(step, [&](size_t first, size_t second, Vector push) {
            step[Force].add(first, push);
            step[Force].add(second, -push);
        });
        return true;
    }

    static double energy(const Step& step) {
        return forPairs(step, [](size_t, size_t, Vector) {});
    }
};

} // namespace

} // namespace tilth

const TilthLaw* tilthLaw() {
    return tilth::describeLaw<tilth::Coulomb>("coulomb", TilthForce, "Charges attract and repel each other.");
}
