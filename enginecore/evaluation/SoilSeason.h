#pragma once

#include "evaluation/Evaluator.h"
#include "sensors/Season.h"

// All of these need a terrain.
namespace tilth {

/// The project's own, or else generated weather at the scene's latitude and height.
Result<Weather> weatherOf(const Query& query);

/// Null for a hasty query, unless it is ready.
Result<Derived<Season>> seasonOf(const Query& query);

/// The season with all that the project's sensors report, which a long one does not keep by itself.
struct SeasonReadings {
    Season season;
    std::vector<Season::Reading> readings; ///< By day of reading, and then by sensor.

    size_t bytes() const { return season.bytes() + readings.size() * sizeof(Season::Reading); }
};

Result<Derived<SeasonReadings>> seasonReadingsOf(const Query& query);

} // namespace tilth
