#pragma once

#include "base/Random.h"
#include "terrain/Layer.h"
#include "terrain/PerlinKernel.h"

namespace tilth {

/// Where noise is read for each sample of a window, in wavelengths from the pattern's origin.
struct NoisePlaces {
    glm::dvec2 origin;
    std::vector<float> xs;
    std::vector<float> zs;

    /// `warp` is how many wavelengths other noise pushes them about.
    NoisePlaces(const GridShape& shape, const Window& window, double scale, Point offset, double warp,
                int seed);
    std::vector<float> fractal(Octaves octaves, Fold fold) const&;
    /// In the places' own memory.
    std::vector<float> fractal(Octaves octaves, Fold fold) &&;
};

/// In libnoise, octave 2 of seed n is octave 1 of seed n + 1; scrambling keeps seeds unrelated.
inline std::int32_t latticeSeed(std::int64_t seed) {
    return std::int32_t(scramble(seed) & 0x3fffffff);
}

enum class NoiseStyle { Ridged, Billow, Cellular, Dunes };

template <NoiseStyle Style>
struct NoiseLayer {
    int seed = 1;
    int octaves = Style == NoiseStyle::Cellular ? 2 : Style == NoiseStyle::Dunes ? 3 : 6;
    double persistence = 0.45;
    double scale = Style == NoiseStyle::Dunes ? 90 : Style == NoiseStyle::Cellular ? 200 : 500;
    double height = Style == NoiseStyle::Dunes ? 12 : 60;
    double warp = 0.15;
    double direction = 60;
    Blending blending;

    static constexpr LayerKind::Traits traits{.cost = 12};
    static const Kind& kind();
    Painter painter(const LayerInput& input) const;
};

using RidgedLayer = NoiseLayer<NoiseStyle::Ridged>;
using BillowLayer = NoiseLayer<NoiseStyle::Billow>;
using CellularLayer = NoiseLayer<NoiseStyle::Cellular>;
using DuneLayer = NoiseLayer<NoiseStyle::Dunes>;

} // namespace tilth
