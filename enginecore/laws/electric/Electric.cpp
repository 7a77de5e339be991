#include "laws/Law.h"

namespace tilth {

namespace {

struct Electric {
    enum { Charge, Position, Force, Field, Velocity, Formula };
    static constexpr std::array needs{reads("charge", 1, TilthSparse),
                                      reads("position", 3),
                                      sumsForce,
                                      reads("electric-field", 4, TilthField),
                                      mayRead("velocity", 3),
                                      mayRead("electric-formula", 3, TilthField)};

    static bool step(const Step& step) {
        for (size_t row = 0; row < step[Charge].rows(); ++row) {
            const size_t body = step[Charge].body(row);
            step[Force].add(body,
                            step[Charge].at(row) * step.fieldAt(Field, Formula, step[Position].vector(body),
                                                                step[Velocity].vectorOr(body, {})));
        }
        return true;
    }

    static double energy(const Step& step) {
        double total = 0;
        for (size_t row = 0; row < step[Charge].rows(); ++row)
            total +=
                step[Charge].at(row) * step[Field].sample(step[Position].vector(step[Charge].body(row))).w;
        return total;
    }
};

} // namespace

} // namespace tilth

const TilthLaw* tilthLaw() {
    return tilth::describeLaw<tilth::Electric>("electric", TilthForce,
                                               "Pushes each charge along the electric fields.");
}
