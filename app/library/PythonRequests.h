#pragma once

#include "OpenScene.h"
#include "commands/PhysicsRun.h"

// What the Python package asks of the engine. The two are built together, so none of this is stable.
namespace tilth::python {

/// What one Python object holds on to.
struct Handle {
    OpenScene scene;
    std::optional<PhysicsRun> run;
    std::shared_ptr<const void> values; ///< The memory of an array.
};

struct Request {
    const Json& given;
    const float* values; ///< With `given`'s shape, for a request that brings an array.
    Handle& own;
    Handle& made; ///< Empty, for a request that gives a new scene, run or array.
    Warnings& warnings;
    const Job& job;
};

/// `given["do"]` names what is wanted.
Result<Json> answer(const Request& request);

} // namespace tilth::python
