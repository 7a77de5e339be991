#pragma once

#include <libnoise/noisegen.h>

#include <array>
#include <cstdint>

namespace noise {
// libnoise's gradient table. Its header defines it rather than declaring it, so it cannot be included.
extern double g_randomVectors[256 * 4]; // NOLINT(modernize-avoid-c-arrays, readability-identifier-naming)
} // namespace noise

namespace tilth::perlin {

// The constants of libnoise's lattice hash, and the gain that it gives to gradients.
constexpr std::uint32_t hashX = 1619;
constexpr std::uint32_t hashZ = 6971;
constexpr std::uint32_t hashSeed = 1013;
constexpr double gradientGain = 2.12;

struct Gradients {
    std::array<float, 256> x;
    std::array<float, 256> z;
};

inline const Gradients& gradients() {
    static const Gradients table = [] {
        Gradients converted{};
        for (int index = 0; index < 256; ++index) {
            converted.x[index] = float(noise::g_randomVectors[4 * index] * gradientGain);
            converted.z[index] = float(noise::g_randomVectors[4 * index + 2] * gradientGain);
        }
        return converted;
    }();
    return table;
}

struct LatticePlace {
    std::int32_t cell;
    double fraction;
};

/// libnoise wraps coordinates round from here on.
constexpr double unwrappedReach = 1 << 30;

inline LatticePlace locate(double coordinate) {
    const double wrapped = noise::MakeInt32Range(coordinate);
    const std::int32_t cell = std::int32_t(wrapped) - (wrapped < std::int32_t(wrapped) ? 1 : 0);
    return {cell, wrapped - cell};
}

} // namespace tilth::perlin
