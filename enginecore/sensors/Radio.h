#pragma once

#include "base/Settings.h"
#include "sensors/WeightMap.h"
#include "terrain/Profile.h"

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
    static const Kind& kind();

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
};

/// Heights above the ground of what grows or stands on it.
struct Canopy {
    WeightMap heights;
    bool hidden = false;
    static const Kind& kind();
    Result<> check() const { return heights.check(); }
};

double freeSpaceLoss(double metres, double wavelength);
double fresnelRadius(double toOneEnd, double toOther, double wavelength);
/// Of a single knife edge, by its Fresnel parameter.
double knifeEdgeLoss(double v);

/// The earth's, as radio waves in a standard atmosphere see it.
constexpr double radioEarthRadius = 6'371'000 * 4.0 / 3;

/// The top of what lies between two antennas. Heights include the earth's bulge.
struct RadioPath {
    std::vector<Profile::Station> stations; ///< Without the ends. NaN over a void.
    double length = 0;
    double fromHeight = 0;
    double toHeight = 0;

    double lineAt(double distance) const {
        return length > 0 ? std::lerp(fromHeight, toHeight, distance / length) : fromHeight;
    }
    /// The least height of the line over the ground, in radii of the first Fresnel zone.
    double clearance(double wavelength) const;
    /// By Bullington's construction, as in ITU-R P.1812.
    double diffractionLoss(double wavelength) const;
};

} // namespace tilth
