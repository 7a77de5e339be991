#pragma once

#include "commands/Command.h"

namespace tilth {

/// The tables of commands and node kinds, from which another language's functions and classes can be made.
Json catalogue();

/// A choice is its name, a colour or an outline its text, and a vector a list.
Json valueAsJson(const Parameter& parameter, const Value& value);

} // namespace tilth
