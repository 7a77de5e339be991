#pragma once

#include "physics/PhysicsEngine.h"

#include <tilth/law.h>

namespace tilth {

/// The engine's answers to a law's questions about space and threads, where the context is a PhysicsEngine.
/// It leaves sumForces null.
TilthHost hostFor(PhysicsEngine& engine);

} // namespace tilth
