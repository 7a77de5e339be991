#pragma once

#include "physics/Engine.h"

#include <tilth/law.h>

namespace tilth {

/// The engine's answers to a law's questions about space and threads, where the context is an Engine. It
/// leaves sumForces null.
TilthHost hostFor(Engine& engine);

} // namespace tilth
