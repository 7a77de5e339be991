#pragma once

#include "base/Parameter.h"

#include <array>

namespace tilth {

/// What LoRaWAN's regional parameters let a sensor do.
struct RegionalPlan {
    std::string_view name;
    Range band;       ///< MHz.
    double frequency; ///< The usual one.
    int highestFactor;
    double dutyCycle;    ///< The share of the time that a sensor may send.
    double dwellSeconds; ///< The longest message.
    double mostPower;    ///< EIRP, in dBm.
    bool answersWide;    ///< Downlinks take 500 kHz, where a receiver is 6 dB less sensitive.
};

inline constexpr std::array<RegionalPlan, 5> regionalPlans{{
    {"EU868", {863, 870}, 868, 12, 0.01, INFINITY, 16, false},
    {"US915", {902, 928}, 915, 10, 1, 0.4, 30, true},
    {"AU915", {915, 928}, 920, 12, 1, INFINITY, 30, true},
    {"AS923", {915, 928}, 923, 12, 0.01, 0.4, 16, false},
    {"IN865", {865, 867}, 866, 12, 1, INFINITY, 30, false},
}};

/// By rough boxes on the globe, so only a suggestion near their borders. Null where none of the plans is
/// usual.
const RegionalPlan* planUsualAt(Point lonLat);

/// Of an uplink at 125 kHz, with LoRaWAN's 13 bytes round the payload.
double airtimeSeconds(int spreadingFactor, int payloadBytes);

} // namespace tilth
