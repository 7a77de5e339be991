#pragma once

#include "base/Random.h"

namespace tilth {

/// Names one node of a project for as long as that is open. Ids are not saved.
enum class Id : std::uint64_t { None = 0, Root = 1 };

constexpr std::uint64_t priorityOf(Id id) {
    return scramble(std::uint64_t(id));
}

} // namespace tilth
