// What this machine can do at best, against which docs/performance.md sets the other rows.
#include "Pairs.h"
#include "base/Parallel.h"

#include <cstring>

namespace tilth::bench {
namespace {

/// Bytes read and written by all threads, far beyond the caches.
void timeCopying(benchmark::State& state) {
    constexpr size_t part = size_t(16) << 20;
    constexpr int parts = 32;
    const std::vector<char> from(part * parts, 1);
    std::vector<char> to(from.size());
    for ([[maybe_unused]] auto iteration : state)
        parallelFor(parts, [&](int index) { std::memcpy(&to[index * part], &from[index * part], part); });
    state.SetBytesProcessed(state.iterations() * 2 * std::ssize(from));
}

constexpr int chainedValues = 128;
constexpr int chainedSteps = 100'000;

#ifdef __x86_64__
__attribute__((target_clones("avx512f", "avx2", "default")))
#endif
void multiplyAndAdd(float* values) {
    using Wide = float __attribute__((vector_size(64)));
    std::array<Wide, chainedValues / 16> chains{};
    std::memcpy(chains.data(), values, sizeof chains);
    for (int step = 0; step < chainedSteps; ++step)
#pragma GCC unroll 8
        for (Wide& chain : chains)
            chain = chain * 0.999f + 0.001f;
    std::memcpy(values, chains.data(), sizeof chains);
}

/// Float32 multiplies and adds on one thread. They are not fused, as nothing in Tilth is.
void timeArithmetic(benchmark::State& state) {
    std::array<float, chainedValues> values{};
    for ([[maybe_unused]] auto iteration : state) {
        multiplyAndAdd(values.data());
        benchmark::DoNotOptimize(values);
    }
    state.SetItemsProcessed(state.iterations() * 2 * chainedValues * chainedSteps);
}

const bool machineMemory = add("machine/memory", timeCopying);
const bool machineArithmetic = add("machine/arithmetic", timeArithmetic);

} // namespace
} // namespace tilth::bench
