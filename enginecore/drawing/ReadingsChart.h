#pragma once

#include "evaluation/ReadingProducts.h"
#include "io/VectorCanvas.h"
#include "sensors/Handover.h"

namespace tilth {

/// Daily readings by depth, of one probe or as the mean of several, under the rain and irrigation.
struct ReadingsChart {
    struct Line {
        Gauge gauge;
        std::vector<float> days; ///< NaN for gaps.
    };

    Date first;
    Date last;
    std::vector<Line> lines;
    WaterDays water;
    Gauge focus; ///< The depth that the rest are of.
    double capacity = NAN;
    double refill = NAN;
    std::vector<Flag> flags; ///< Of a single probe.
    Date start;
    std::vector<double> coming; ///< The forecast, from the day after `start`.
    Measures measures;

    /// `probes` are among the record's. The chart runs from `first` to the end of the readings or of the
    /// forecast.
    static ReadingsChart of(const FittedSoils& fitted, const std::vector<int>& probes, Gauge focus,
                            Date first, const Forecast* forecast);

    /// Gives the rectangle of the plot, across which the days run. `text` has that size.
    Extent draw(VectorCanvas& canvas, const Extent& room, const Lettering& text) const;
};

} // namespace tilth
