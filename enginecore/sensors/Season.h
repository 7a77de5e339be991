#pragma once

#include "base/Date.h"
#include "base/Grid.h"
#include "sensors/Soil.h"
#include "sensors/Weather.h"
#include "terrain/GridShape.h"
#include "terrain/Ground.h"

namespace tilth {

/// A simulated run of the soil's water and heat. Immutable once it is made.
struct Season {
    /// Millimetres, as means over the ground.
    struct Day {
        double referenceEt;
        double rain;
        double irrigation;
        double used;    ///< By the crop and the soil's surface.
        double drained; ///< Below the roots, or off the ground's edge.
        double depletion;
        glm::dvec3 warmth; ///< At the probes' depth on the level, and what a slope's northward lean and its
                           ///< tilt add.
    };
    struct Reading {
        double moisture;
        double temperature;
    };

    /// A field with a soil and a crop of its own.
    struct Patch {
        Region outline;
        Soil soil; ///< Resolved.

        Hash hash() const { return Hash().add(formatRegion(outline)).add(Settings(soil).digest()); }
    };

    Soil soil;                    ///< Resolved.
    Range moisture;               ///< From the lowest wilting point to the highest capacity.
    std::vector<Day> patchTotals; ///< Of irrigation and use; the depletion is the greatest.
    Weather site;
    Date start;
    GridShape shape;
    std::vector<Day> days;
    std::string_view method; ///< "Penman-Monteith" or "Hargreaves".

    /// `afterDay` sees each day while its moisture is still the newest. Only every so many days' maps are
    /// kept of a long run.
    static Result<Season> simulate(const Ground& ground, const Soil& soil, const Weather& weather,
                                   const Job& job, const std::function<void(const Season&)>& afterDay = {},
                                   const std::vector<Patch>& patches = {});

    Date dateOf(size_t day) const { return start + std::chrono::days(day); }
    /// Without noise.
    Reading truthAt(size_t day, Point place) const;
    /// What a probe of this name last reported, on or before that day.
    Reading reading(size_t day, std::string_view sensor, Point place) const;
    size_t bytes() const { return (maps_.size() + 2) * leans_.values().size() * sizeof(std::uint16_t); }

private:
    Grid<glm::vec2> leans_; // The ground's normal: northwards, and upwards less 1.
    std::vector<Grid<std::uint16_t>> maps_;
    Grid<std::uint16_t> newest_;
    size_t stride_ = 1;
};

} // namespace tilth
