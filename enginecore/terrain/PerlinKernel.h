#pragma once

#include <cstdint>
#include <span>

namespace tilth {

struct Octaves {
    int count = 6;
    double persistence = 0.5;
    double lacunarity = 2;
    std::int32_t seed = 0; ///< libnoise's own, in which neighbouring seeds share octaves.
};

/// Writes fractal Perlin noise at every (xs[i], zs[j]) to `out`, one row per z. Coordinates are in
/// wavelengths of the first octave.
///
/// Values are within 1e-5 of libnoise's `GetValue(x, 0, z)` at QUALITY_BEST. Each depends only on its own
/// coordinates, to the last bit: not on its neighbours in the call, nor on the instruction set. It runs on
/// the calling thread, and is fastest with a few hundred columns, which fit the first-level cache.
void perlinGrid(const Octaves& octaves, std::span<const double> xs, std::span<const double> zs,
                std::span<float> out);

enum class Fold { None, Billow, Ridged };

/// The same noise at each (originX + xs[i], originZ + zs[i]), and just as repeatable. The points must be
/// finite. It is quickest when each lies near the one before.
void perlinPoints(const Octaves& octaves, Fold fold, double originX, double originZ,
                  std::span<const float> xs, std::span<const float> zs, std::span<float> out);

} // namespace tilth
