#pragma once

#include "commands/Command.h"
#include "simulation/Simulation.h"

namespace tilth {

/// A scene's physics, set up as the flags of `simulate` ask.
struct PhysicsRun {
    Project project;
    std::unique_ptr<Simulation> simulation;
    double startingEnergy = 0;
    Json skippedLaws;

    static Result<PhysicsRun> start(const Invocation& call);
    /// What `simulate` tells of the present moment.
    Outcome report() const;
};

} // namespace tilth
