#include "laws/Law.h"

namespace tilth {

namespace {

struct Electric {
    enum { Charge, Position, Force, Field };
    static constexpr std::array needs{reads("charge", 1, TilthSparse), reads("position", 3), sumsForce,
                                      reads("electric-field", 4, TilthField)};

    static glm::dvec4 effectOn(const Step& step, size_t row) {
        return step[Charge].at(row) * step[Field].sample(step[Position].vector(step[Charge].body(row)));
    }

    static bool step(const Step& step) {
        for (size_t row = 0; row < step[Charge].rows(); ++row)
            step[Force].add(step[Charge].body(row), effectOn(step, row));
        return true;
    }

    static double energy(const Step& step) {
        double total = 0;
        for (size_t row = 0; row < step[Charge].rows(); ++row)
            total += effectOn(step, row).w;
        return total;
    }
};

} // namespace

} // namespace tilth

const TilthLaw* tilthLaw() {
    return tilth::describeLaw<tilth::Electric>("electric", TilthForce,
                                               "Pushes each charge along the electric fields.");
}
