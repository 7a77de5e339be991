#pragma once

#include "evaluation/Evaluator.h"
#include "readings/Forecast.h"
#include "readings/Thinning.h"

// What follows from the real probes' readings.
namespace tilth {

/// Fails if there are no readings.
Result<Derived<FarmRecord>> recordOf(const Query& query);

/// The farm's fields, and last the probes outside them, if there are any.
std::vector<ProbedField> probedFieldsOf(const Project& project, const FarmRecord& record);

struct FittedSoils {
    Derived<FarmRecord> record; ///< The soils point into it, and so does a forecast from them.
    std::vector<ProbedField> fields;
    WaterDays weather;
    std::vector<std::optional<SoilColumn>> soils;

    Result<Forecast> forecast(int days, Warnings& warnings) const {
        return forecastFrom(*record, fields, soils, weather, days, warnings);
    }
};

/// On the project's recorded weather, with `more` laid over it.
Result<Derived<FittedSoils>> soilsOf(const Query& query, const std::optional<Weather>& more = {});

/// The moisture at one depth, with enough of it to learn from.
struct DepthHistory {
    Derived<FarmRecord> record;
    Gauge gauge;
    DayTable table;
    std::vector<std::string> fieldNames; ///< Of those with probes, if there are several.
    std::vector<ProbeGroup> fields;

    /// With no depth, at the one that the project shows.
    static Result<DepthHistory> of(const Query& query, std::optional<double> depth, Warnings& warnings);

    /// The standing probes that are not among these columns.
    std::vector<std::string> namesBesides(std::span<const int> kept) const;
};

struct EstimatedDay {
    Date date;
    std::vector<float> read; ///< By column of the history.
    Estimate mean;
    std::vector<Estimate> fields;
    std::vector<Estimate> probes;
};

/// For each day on which `others` hold a sound reading.
Result<std::vector<EstimatedDay>> estimateFrom(const DepthHistory& history,
                                               const std::vector<ProbeLog>& others, Warnings& warnings);

} // namespace tilth
