#pragma once

#include <glm/glm.hpp>

#include <span>

namespace tilth {

/// As many as one call takes.
constexpr size_t pullBatch = 64;

/// Sums mass x offset / distance³ over all sources, for each target. A target's sum does not depend on the
/// others.
void sumPulls(std::span<const glm::vec4> targets, std::span<const glm::vec4> sources, float softSquared,
              glm::vec3* pulls);

} // namespace tilth
