#pragma once

#include "base/Settings.h"
#include "sensors/RegionalPlan.h"
#include "sensors/WeightMap.h"

namespace tilth {

/// The LoRa radios of sensors and gateways.
struct Radio {
    double frequency = 868;
    double antenna = 1;
    double power = 14;
    double gain = 0;
    double sensitivity = -124;
    double gatewayPower = 14;
    double gatewayGain = 3;
    double gatewaySensitivity = -130;
    double cropLoss = 10;
    double fading = 10;
    int region = 0; ///< Among regionalPlans, from 1. At 0 it follows the frequency and the place.
    int payload = 11;
    double interval = 15; ///< Minutes.

    static const Kind& kind();
    /// A region that is chosen takes the frequency into its band.
    void follow(const std::vector<Assignment>& changes);

    /// What radios start as, where `usual` is the plan. That may be null.
    static Radio under(const RegionalPlan* usual) {
        return usual ? Radio{.frequency = usual->frequency} : Radio{};
    }
    /// With an automatic region settled, if any band holds the frequency.
    Radio settled(const RegionalPlan* usual) const;
    const RegionalPlan* plan() const { return region > 0 ? &regionalPlans[region - 1] : nullptr; }

    /// The highest that the plan allows for such messages, or else 7.
    int highestFactor() const;
    /// What breaks the rules of a settled radio's plan, or is not usual at the place.
    Warnings objections(const RegionalPlan* usual) const;
    /// The plan, the airtime and its limits, in a sentence.
    std::string airtimeSummary(int spreadingFactor) const;

    double wavelength() const { return 299.792458 / frequency; }
    /// Decibels to spare after the allowances, from the sensor and to it, at a spreading factor from 7 to 12.
    glm::dvec2 margins(double pathLoss, int spreadingFactor) const;
};

struct Gateway {
    double east = 0;
    double north = 0;
    double mast = 3;
    double cost = 1500;
    static const Kind& kind();
    Point position() const { return {east, north}; }
    bool operator==(const Gateway&) const = default;
};

/// A place that could take a gateway, such as a barn with power.
struct GatewaySite {
    double east = 0;
    double north = 0;
    double highestMast = 20;
    static const Kind& kind();
};

/// Heights above the ground of what grows or stands on it.
struct Canopy {
    WeightMap heights;
    bool hidden = false;
    static const Kind& kind();
    Result<> check() const { return heights.check(); }
};

} // namespace tilth
