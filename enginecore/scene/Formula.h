#pragma once

#include "base/Result.h"

#include <array>
#include <glm/glm.hpp>
#include <memory>

namespace tilth {

/// Three expressions in x y z vx vy vz t, with semicolons between. It can only do arithmetic. One thread at a
/// time may use it and its copies.
class Formula {
public:
    /// A message names the column at fault.
    static Result<Formula> parse(std::string_view text);

    /// From the variables, in that order.
    glm::dvec3 at(const std::array<double, 7>& variables) const;

private:
    struct Parsers;
    std::shared_ptr<Parsers> parsers_;
};

} // namespace tilth
