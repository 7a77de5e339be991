#include "laws/nbody/Pull.h"

#include <array>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "laws/nbody/Pull.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace tilth::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

void pullOnBatch(std::span<const glm::vec4> targets, std::span<const glm::vec4> sources, float softSquared,
                 glm::vec3* pulls) {
    const hn::ScalableTag<float> d;
    std::array<std::array<float, pullBatch>, 3> at{};
    for (size_t index = 0; index < targets.size(); ++index)
        for (int axis = 0; axis < 3; ++axis)
            at[axis][index] = targets[index][axis];

    for (size_t first = 0; first < targets.size(); first += hn::Lanes(d)) {
        const auto x = hn::LoadU(d, &at[0][first]);
        const auto y = hn::LoadU(d, &at[1][first]);
        const auto z = hn::LoadU(d, &at[2][first]);
        auto sumX = hn::Zero(d);
        auto sumY = sumX;
        auto sumZ = sumX;
        for (const glm::vec4& source : sources) {
            const auto dx = hn::Set(d, source.x) - x;
            const auto dy = hn::Set(d, source.y) - y;
            const auto dz = hn::Set(d, source.z) - z;
            const auto squared =
                hn::MulAdd(dx, dx, hn::MulAdd(dy, dy, hn::MulAdd(dz, dz, hn::Set(d, softSquared))));
            // One Newton step, taken on the cube: y³ (5 - 3 r² y²) / 2.
            const auto rough = hn::ApproximateReciprocalSqrt(squared);
            const auto roughSquared = rough * rough;
            const auto weight = (rough * hn::Set(d, source.w)) * roughSquared *
                                hn::MulAdd(squared * roughSquared, hn::Set(d, -1.5f), hn::Set(d, 2.5f));
            sumX = hn::MulAdd(dx, weight, sumX);
            sumY = hn::MulAdd(dy, weight, sumY);
            sumZ = hn::MulAdd(dz, weight, sumZ);
        }
        hn::StoreU(sumX, d, &at[0][first]);
        hn::StoreU(sumY, d, &at[1][first]);
        hn::StoreU(sumZ, d, &at[2][first]);
    }
    for (size_t index = 0; index < targets.size(); ++index)
        pulls[index] = {at[0][index], at[1][index], at[2][index]};
}

} // namespace tilth::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace tilth {

HWY_EXPORT(pullOnBatch);

void sumPulls(std::span<const glm::vec4> targets, std::span<const glm::vec4> sources, float softSquared,
              glm::vec3* pulls) {
    HWY_DYNAMIC_DISPATCH(pullOnBatch)(targets, sources, softSquared, pulls);
}

} // namespace tilth
#endif
