#include "laws/Law.h"

namespace tilth {

namespace {

struct Magnetic {
    enum { Charge, Position, Velocity, Force, Field, Formula };
    static constexpr std::array needs{reads("charge", 1, TilthSparse),
                                      reads("position", 3),
                                      reads("velocity", 3),
                                      sumsForce,
                                      reads("magnetic-field", 4, TilthField),
                                      mayRead("magnetic-formula", 3, TilthField)};

    static bool step(const Step& step) {
        for (size_t row = 0; row < step[Charge].rows(); ++row) {
            const size_t body = step[Charge].body(row);
            step[Force].add(body, step[Charge].at(row) *
                                      glm::cross(step[Velocity].vector(body),
                                                 step.fieldAt(Field, Formula, step[Position].vector(body),
                                                              step[Velocity].vector(body))));
        }
        return true;
    }
};

} // namespace

} // namespace tilth

const TilthLaw* tilthLaw() {
    return tilth::describeLaw<tilth::Magnetic>("magnetic", TilthForce,
                                               "Turns moving charges in magnetic fields.");
}
