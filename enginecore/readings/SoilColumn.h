#pragma once

#include "readings/Quality.h"
#include "sensors/Soil.h"

namespace tilth {

/// In millimetres.
struct DayWater {
    double referenceEt = NAN; ///< NaN if the day's weather is not known.
    double rain = 0;
    double irrigation = 0;
};

/// Days in a row.
struct WaterDays {
    Date first;
    std::vector<DayWater> days;

    Date dateOf(size_t day) const { return first + std::chrono::days(day); }
    DayWater on(Date date) const {
        return size_t((date - first).count()) < days.size() ? days[(date - first).count()] : DayWater{};
    }
};

/// FAO-56's balance, in a layer around each of a probe's depths. Water over a layer's capacity drains into
/// the next, and roots take 40, 30, 20 and 10% from the quarters of their depth, and more from below once the
/// top is dry.
struct SoilColumn {
    struct Layer {
        const CheckedSeries* series; ///< Null for the surface above the first depth.
        Range reach;                 ///< Metres down.
        double capacity;
        double wilting;
        double drainage = 0.3; ///< The share of the water over capacity that leaves in a day.
        double uptake = 1;     ///< Over its usual share.
        double moisture = NAN;
        bool hasSwung = true; ///< Its readings span enough to tell its capacity from its wilting point.
    };

    Soil crop; ///< Resolved.
    std::vector<Layer> layers;

    /// With the soil that best explains a probe's moisture over the known days of `past`, and as it is on the
    /// last of its days. `depths` go downwards, and each has a sound reading.
    static SoilColumn fitTo(const std::vector<const CheckedSeries*>& depths, const Soil& crop,
                            const WaterDays& past);

    /// `vigour` scales the crop's wants.
    void advance(Date date, const DayWater& day, double vigour = 1);
    /// Takes the day's readings, where there are any.
    void correct(Date date);

    /// Of the root zone as far down as the layers go, in millimetres.
    struct Balance {
        double depletion = 0;
        double easy = 0; ///< The depletion at which stress begins.
    };
    Balance balanceOn(Date date) const;
    double refillOf(const Layer& layer) const {
        return std::lerp(layer.capacity, layer.wilting, crop.easyShare);
    }
};

bool isGrowing(const Soil& crop, Date date);

} // namespace tilth
