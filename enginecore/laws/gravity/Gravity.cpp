#include "laws/Law.h"

namespace tilth {

namespace {

struct Gravity {
    enum { Mass, Position, Force, Field, Velocity, Formula };
    static constexpr std::array needs{reads("mass", 1),
                                      reads("position", 3),
                                      sumsForce,
                                      reads("gravity-field", 4, TilthField),
                                      mayRead("velocity", 3),
                                      mayRead("gravity-formula", 3, TilthField)};

    static bool step(const Step& step) {
        for (size_t body = 0; body < step.bodies; ++body)
            step[Force].add(body,
                            step[Mass].at(body) * step.fieldAt(Field, Formula, step[Position].vector(body),
                                                               step[Velocity].vectorOr(body, {})));
        return true;
    }

    static double energy(const Step& step) {
        double total = 0;
        for (size_t body = 0; body < step.bodies; ++body)
            total += step[Mass].at(body) * step[Field].sample(step[Position].vector(body)).w;
        return total;
    }
};

} // namespace

} // namespace tilth

const TilthLaw* tilthLaw() {
    return tilth::describeLaw<tilth::Gravity>("gravity", TilthForce,
                                              "Pulls each mass along the gravity fields.");
}
