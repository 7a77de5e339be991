#pragma once

#include <cstdint>

namespace tilth {

/// SplitMix64's finaliser: neighbouring inputs give unrelated outputs.
constexpr std::uint64_t scramble(std::uint64_t value) {
    value += 0x9e3779b97f4a7c15;
    value = (value ^ (value >> 30)) * 0xbf58476d1ce4e5b9;
    value = (value ^ (value >> 27)) * 0x94d049bb133111eb;
    return value ^ (value >> 31);
}

/// Seeded numbers that are the same with every standard library, unlike <random>'s distributions.
/// Draw at most once among the arguments of one call or operator, since compilers take those in any order.
class Random {
public:
    explicit Random(std::uint64_t seed) : state_(scramble(seed)) {}

    std::uint64_t next() { return scramble(state_++); }
    /// From 0 up to, but without, 1.
    double unit() { return double(next() >> 11) * 0x1p-53; }
    double between(double low, double high) { return low + (high - low) * unit(); }
    int below(int limit) { return int(next() % limit); }

private:
    std::uint64_t state_;
};

} // namespace tilth
