#pragma once

#include "laws/Law.h"

#include <vector>

namespace tilth {

/// Finds the velocities at the end of a step that the forces there account for, by Newton's method. Only the
/// springs' derivatives are known; other forces converge because they are mild.
class ImplicitEuler {
public:
    enum { Mass, Position, Velocity, Force, Driven, Spring };

    /// False if a force law failed.
    bool step(const Step& step, const std::vector<size_t>& movers);

private:
    using Vectors = std::vector<Vector>;
    struct Coupling {
        size_t first;
        size_t second;
        glm::dmat3 inertia; ///< Impulse for each metre a second between its ends.
    };

    void couple(const Step& step);
    /// Leaves in `errors_` the impulse that is not accounted for, and gives its size as a squared speed.
    double tryVelocities(const Step& step, const Vectors& velocities);
    Vectors corrections(const Step& step) const;

    std::vector<size_t> movers_;
    Vectors places_;
    Vectors starts_;
    Vectors errors_;
    std::vector<Coupling> couplings_;
    bool hasFailed_ = false;
};

} // namespace tilth
