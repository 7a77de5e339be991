#pragma once

#include "project/Project.h"

namespace tilth {

/// How to look at what one layer, ground material or scatter does.
enum class Comparison { WithIt, Without, Alone };

/// A filter cannot be shown alone, since it only changes what is beneath it.
bool allows(const Node& node, Comparison comparison);

/// The project with that node hidden, or with all others of its sort hidden. It is for looking at, and no
/// edit.
Project compared(Project project, Id id, Comparison comparison);

} // namespace tilth
