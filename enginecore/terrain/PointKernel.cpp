// Perlin noise at scattered points, for when the samples do not lie on a grid.

#include "terrain/PerlinKernel.h"
#include "terrain/PerlinLattice.h"

#include <algorithm>
#include <cmath>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "terrain/PointKernel.cpp"
#include <hwy/foreach_target.h>

#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace tilth::perlin::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;
using Lanes = hn::ScalableTag<float>;
using Wholes = hn::RebindToSigned<Lanes>;

HWY_INLINE hn::Vec<Lanes> fadeOf(hn::Vec<Lanes> t) {
    const Lanes d;
    return t * t * t * (t * (t * hn::Set(d, 6) - hn::Set(d, 15)) + hn::Set(d, 10));
}

HWY_INLINE hn::Vec<Lanes> cornerOf(const Gradients& table, hn::Vec<Wholes> hash, hn::Vec<Lanes> x,
                                   hn::Vec<Lanes> z) {
    const auto index = hn::And(hn::Xor(hash, hn::ShiftRight<8>(hash)), hn::Set(Wholes(), 255));
    return hn::GatherIndex(Lanes(), table.x.data(), index) * x +
           hn::GatherIndex(Lanes(), table.z.data(), index) * z;
}

void scatteredOctave(std::uint32_t originHash, const std::array<float, 3>& frame, const float* xs,
                     const float* zs, size_t count, float* out) {
    const Lanes d;
    const Wholes wholes;
    const Gradients& table = gradients();
    const auto one = hn::Set(d, 1);
    const auto stepX = hn::Set(wholes, hashX);
    const auto stepZ = hn::Set(wholes, hashZ);
    for (size_t at = 0; at < count; at += hn::Lanes(d)) {
        const auto placeX = hn::LoadU(d, xs + at) * hn::Set(d, frame[2]) + hn::Set(d, frame[0]);
        const auto placeZ = hn::LoadU(d, zs + at) * hn::Set(d, frame[2]) + hn::Set(d, frame[1]);
        const auto x = placeX - hn::Floor(placeX);
        const auto z = placeZ - hn::Floor(placeZ);
        const auto hash = hn::ConvertTo(wholes, hn::Floor(placeX)) * stepX +
                          hn::ConvertTo(wholes, hn::Floor(placeZ)) * stepZ +
                          hn::Set(wholes, std::int32_t(originHash));
        const auto northWest = cornerOf(table, hash, x, z);
        const auto southWest = cornerOf(table, hash + stepZ, x, z - one);
        const auto north = northWest + (cornerOf(table, hash + stepX, x - one, z) - northWest) * fadeOf(x);
        const auto south =
            southWest + (cornerOf(table, hash + stepX + stepZ, x - one, z - one) - southWest) * fadeOf(x);
        hn::StoreU(north + (south - north) * fadeOf(z), d, out + at);
    }
}

} // namespace tilth::perlin::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace tilth {

namespace perlin {
HWY_EXPORT(scatteredOctave);
}

void perlinPoints(const Octaves& octaves, Fold fold, double originX, double originZ,
                  std::span<const float> xs, std::span<const float> zs, std::span<float> out) {
    using namespace perlin;
    constexpr size_t batch = 1024;
    for (size_t first = 0; first < out.size(); first += batch) {
        const size_t count = std::min(batch, out.size() - first);
        std::array<float, batch> x{};
        std::array<float, batch> z{};
        std::array<float, batch> sum{};
        std::array<float, batch> weight{};
        std::array<float, batch> noise{};
        std::copy_n(&xs[first], count, x.begin());
        std::copy_n(&zs[first], count, z.begin());
        weight.fill(1);
        double frequency = 1;
        float gain = 1;
        for (int octave = 0; octave < octaves.count;
             ++octave, frequency *= octaves.lacunarity, gain *= float(octaves.persistence)) {
            const LatticePlace west = locate(originX * frequency);
            const LatticePlace north = locate(originZ * frequency);
            HWY_DYNAMIC_DISPATCH(scatteredOctave)(
                hashX * west.cell + hashZ * north.cell + hashSeed * (std::uint32_t(octaves.seed) + octave),
                {float(west.fraction), float(north.fraction), float(frequency)}, x.data(), z.data(), count,
                noise.data());
            // Ridges are rough only where the coarser octaves are high, which leaves the valleys smooth.
            for (size_t at = 0; fold == Fold::Ridged && at < batch; ++at) {
                const float crest = std::max(1 - std::abs(noise[at]), 0.0f);
                noise[at] = 0.7f * crest * crest * weight[at];
                weight[at] = std::min(2.5f * noise[at], 1.0f);
            }
            for (size_t at = 0; at < batch; ++at)
                sum[at] += gain * (fold == Fold::Billow ? std::abs(noise[at]) : noise[at]);
        }
        std::copy_n(sum.begin(), count, &out[first]);
    }
}

} // namespace tilth
#endif
