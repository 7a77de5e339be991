#pragma once

#include "base/Date.h"

#include <array>
#include <cmath>
#include <cstdint>
#include <vector>

namespace tilth {

/// As a share of volume, in °C, and in dS/m.
enum class Quantity : std::uint32_t { Moisture, Temperature, Conductivity };
constexpr std::array<std::string_view, 3> quantityNames{"moisture", "temperature", "conductivity"};

inline std::string_view nameOf(Quantity quantity) {
    return quantityNames[size_t(quantity)];
}

/// One reading of a real probe.
struct Sample {
    static constexpr std::uint32_t perDay = 86'400;

    std::uint32_t time; ///< Seconds since 1970, by the logger's own clock.
    float value;

    Date date() const { return Date(std::chrono::days(time / perDay)); }
};

/// What one probe measures at one depth.
struct Gauge {
    Quantity quantity = Quantity::Moisture;
    int millimetres = 0;

    static Gauge at(Quantity quantity, double metres) { return {quantity, int(std::lround(1000 * metres))}; }
    double depth() const { return millimetres / 1000.0; }
    /// So that 12 inches pass for 30 cm.
    bool isLike(Gauge other) const {
        return quantity == other.quantity && std::abs(millimetres - other.millimetres) <= 10;
    }
    auto operator<=>(const Gauge&) const = default;
};

} // namespace tilth
