#include "terrain/rivers/Strata.h"

#include "base/Random.h"

namespace tilth {
namespace {

constexpr int bedsInCycle = 16;

/// The share of a bed's height that is reached, by the share of the way across its outcrop.
double bedProfile(double across) {
    return 0.15 * across + 0.3 * across * across * across + 0.55 * glm::smoothstep(0.72, 0.97, across);
}

} // namespace

Strata::Strata(const ErosionLayer& layer)
    : tilt_(
          glm::dvec2(std::sin(glm::radians(layer.dipDirection)), std::cos(glm::radians(layer.dipDirection))) *
          std::tan(glm::radians(layer.dip))),
      stepsPerMetre_(float(steps / (bedsInCycle * layer.bedThickness))),
      shifts_(steps + 1) {
    constexpr double meanShift = -0.265; // Of that profile; without it the whole land would sink.
    Random random(layer.seed);
    int bottom = 0;
    for (int bed = 1; bed <= bedsInCycle; ++bed) {
        const int top =
            bed == bedsInCycle ? steps : int((bed + random.between(-0.33, 0.33)) * steps / bedsInCycle);
        const double hardness = random.between(0.7, 1);
        for (int step = bottom; step <= top; ++step) {
            const double across = double(step - bottom) / (top - bottom);
            shifts_[step] = float(
                layer.strata * (hardness * (bedProfile(across) - across) * (top - bottom) / stepsPerMetre_ -
                                0.85 * meanShift * layer.bedThickness));
        }
        bottom = top;
    }
}

} // namespace tilth
