#pragma once

#include "terrain/Profile.h"

// The loss between two antennas, by the delta-Bullington method of ITU-R P.1812, section 4.3.
namespace tilth {

double freeSpaceLoss(double metres, double wavelength);
double fresnelRadius(double toOneEnd, double toOther, double wavelength);

/// Of a single knife edge, by its Fresnel parameter.
double knifeEdgeLoss(double v);

/// The earth's, as radio waves in a standard atmosphere see it.
constexpr double radioEarthRadius = 6'371'000 * 4.0 / 3;

/// LoRa's antennas stand upright. Most of the ITU's test cases are of the other kind.
enum class Polarisation { Vertical, Horizontal };

/// What lies between two antennas, over land. Heights are above the sea, and NaN over a void.
struct RadioPath {
    std::vector<Profile::Station> ground;   ///< Bare, in order, with both ends.
    std::vector<Profile::Station> stations; ///< The top of whatever is there, in any order, without the ends.
    double length = 0;
    double fromHeight = 0;
    double toHeight = 0;
    double earthRadius = radioEarthRadius;

    double lineAt(double distance) const {
        return length > 0 ? fromHeight + (toHeight - fromHeight) * distance / length : fromHeight;
    }
    /// How far the earth rises over the chord between the ends.
    double bulgeAt(double distance) const { return distance * (length - distance) / (2 * earthRadius); }

    /// The least height of the line over the stations, in radii of the first Fresnel zone.
    double clearance(double wavelength) const;
    /// Decibels beyond those of free space.
    double diffractionLoss(double wavelength, Polarisation polarisation = Polarisation::Vertical) const;
};

} // namespace tilth
