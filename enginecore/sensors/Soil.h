#pragma once

#include "base/Settings.h"

#include <algorithm>

namespace tilth {

/// The soil, the crop on it, and how the probes read it.
struct Soil {
    enum class Texture { Sand, SandyLoam, Loam, SiltLoam, Clay, Custom } texture = Texture::SiltLoam;
    enum class Crop { Wheat, Maize, Potato, Grass, Custom } crop = Crop::Wheat;
    int sowing = 90;
    double irrigation = 0;
    double startDepletion = 0;
    double runoff = 0.5;
    double depth = 0.3;
    double noise = 0.01;
    double temperatureNoise = 0.2;
    int interval = 1;
    int seed = 1;
    int cells = 128;

    double capacity = 0.29;
    double wilting = 0.15;
    double roots = 1.25;
    double easyShare = 0.55;
    double peakFactor = 1.15;
    int seasonDays = 135;

    static const Kind& kind();
    Result<> check() const {
        return wilting < capacity ? Result<>() : fail("wilting-point: it must be below the field capacity");
    }
    /// A texture or crop that is chosen brings its numbers, and a number that is given makes it custom.
    void follow(const std::vector<Assignment>& changes);
    /// What a custom soil and crop start from. Older scenes hold these numbers beside any texture and crop.
    static Soil custom() {
        return {.texture = Texture::Custom,
                .crop = Crop::Custom,
                .capacity = 0.32,
                .wilting = 0.12,
                .roots = 0.8,
                .easyShare = 0.5,
                .seasonDays = 140};
    }
    /// With its presets' numbers written into the custom ones.
    Soil resolved() const;

    // These take the custom numbers.
    /// FAO-56's total available water, in millimetres.
    double available() const { return 1000 * (capacity - wilting) * roots; }
    double cropFactor(int dayOfYear) const;
    /// The share of its wants that the crop gets at this depletion.
    double stressFactor(double depletion) const {
        return std::clamp((available() - depletion) / (available() * (1 - easyShare)), 0.0, 1.0);
    }
};

} // namespace tilth
