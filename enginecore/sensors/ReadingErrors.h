#pragma once

#include "base/WeatherRecord.h"
#include "sensors/Interpolation.h"
#include "sensors/Season.h"

namespace tilth {

// How well sensors, or the simulation, tell what is in the soil.

struct Probes {
    std::vector<std::string> names;
    Sites sites;

    Hash hash() const;
    std::vector<double> moistureOn(const Season& season, size_t day) const;
    /// Fitted to their readings on some days across the season.
    Interpolator kriging(const Season& season) const;
};

/// Root mean square errors of moisture, by three ways to guess it.
struct RebuildErrors {
    double inverseDistance = 0;
    double kriging = 0;
    double mean = 0; ///< Taking the sensors' mean everywhere.
};

/// The field rebuilt from the probes' readings, against the simulated one. There must be a probe.
RebuildErrors judgeLayout(const Season& season, const Probes& probes, const RegionIndex& field);

/// The simulation against real readings of one quantity.
struct Fit {
    size_t count = 0;
    double bias = 0; ///< Simulated less measured.
    double error = 0;
    double constantError = 0;  ///< Of guessing the readings' own mean, always and everywhere.
    RebuildErrors leaveOneOut; ///< Each real reading, guessed from the other sensors' on that day.
};

/// One for each sensor and day, with the mean of its rows. What is left out or averaged is said.
std::vector<Measurement> dailyMeans(const Season& season, const Probes& probes,
                                    const std::vector<Measurement>& rows, Warnings& warnings);

/// `measured` must come from dailyMeans().
Fit fitTo(const Season& season, const Probes& probes, const std::vector<Measurement>& measured,
          bool ofTemperature);

} // namespace tilth
