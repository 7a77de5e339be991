#pragma once

#include "evaluation/Evaluator.h"
#include "exporters/bundle/BundleFolder.h"
#include "project/Target.h"

namespace tilth {

/// What users are told of an engine.
struct Destination {
    std::string_view label;
    std::string_view nextStep;

    static const Destination& of(Target::Engine engine);
};

/// Writes the whole scene, and what builds it as a level, into the target's folder. All that changed appears,
/// or nothing does.
Result<BundleReport> sendBundle(const Query& query, const Target& target);

/// With that target, in place of any for the same folder.
Result<Project> withTarget(const Project& project, Target target);

} // namespace tilth
