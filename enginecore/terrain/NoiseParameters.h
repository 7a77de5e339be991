#pragma once

#include "base/Parameter.h"

/// The rows that the tables of all noise layers share.
namespace tilth {

template <typename Noise>
Parameter seedParameter() {
    return parameter("seed", &Noise::seed,
                     {.label = "Seed",
                      .help = "Each seed gives another landscape.",
                      .limits = {INT32_MIN, INT32_MAX},
                      .slider = {0, 999}});
}

template <typename Noise>
Parameter octavesParameter() {
    return parameter("octaves", &Noise::octaves,
                     {.label = "Octaves",
                      .help = "How many ever finer layers of detail are added up.",
                      .limits = {1, 16},
                      .slider = {1, 12}});
}

template <typename Noise>
Parameter persistenceParameter() {
    return parameter("persistence", &Noise::persistence,
                     {.label = "Persistence",
                      .help = "Each octave's height over the one before. Higher is rougher.",
                      .limits = {0, 1},
                      .needs = {keyIsNot("octaves", "1")}});
}

template <typename Noise>
Parameter scaleParameter() {
    return parameter("scale", &Noise::scale,
                     {.label = "Scale",
                      .help = "The first octave's wavelength.",
                      .unit = "m",
                      .limits = {0.001, 1e7},
                      .slider = {10, 5000},
                      .logarithmic = true});
}

template <typename Noise>
Parameter warpParameter() {
    return parameter("warp", &Noise::warp,
                     {.label = "Warp",
                      .help = "How many wavelengths the pattern is pushed about by other noise.",
                      .limits = {0, 10},
                      .slider = {0, 1}});
}

} // namespace tilth
