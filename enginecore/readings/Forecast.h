#pragma once

#include "base/Job.h"
#include "readings/FarmRecord.h"
#include "readings/SoilColumn.h"
#include "sensors/Weather.h"

namespace tilth {

/// The recorded days of each, with later ones in the place of earlier.
WaterDays waterDaysOf(const std::vector<Weather>& sources);

struct ProbedField {
    std::string name; ///< Empty for the probes outside all fields.
    Soil crop;        ///< Resolved.
    std::map<Date, double> irrigated;
    std::vector<int> probes; ///< Among the record's.

    /// With its own irrigation added, and unknown where `weather` has nothing.
    WaterDays water(const WaterDays& weather, Date first, Date last) const;
};

/// Each probe's soil, on the record's last day. It points into the record. A probe with no sound moisture in
/// the last fortnight has none.
Result<std::vector<std::optional<SoilColumn>>> fitSoils(const FarmRecord& record,
                                                        const std::vector<ProbedField>& fields,
                                                        const WaterDays& weather, const Job& job);

struct Advice {
    std::string field;
    int probes = 0;
    std::optional<Date> by; ///< Each is left out if it lies beyond the forecast.
    std::optional<Date> earliest;
    std::optional<Date> latest;
    double amount = 0;       ///< Millimetres that refill the root zone on that day.
    SoilColumn::Balance now; ///< The mean of its probes.
    std::string note;        ///< Why there is no date.
    bool isIdle = false;     ///< Nothing is growing.
};

struct Forecast {
    struct Course {
        const CheckedProbe* probe;
        SoilColumn::Layer layer;
        double refill;
        std::vector<double> days; ///< The moisture from the day after `start`.
    };

    Date start; ///< The day of the latest reading.
    int days = 0;
    int knownDays = 0; ///< The others have the weather of past years.
    int scenarios = 0;
    std::vector<Advice> fields;
    std::vector<Course> courses;
};

constexpr std::string_view adviceCaveat = "The forecast of moisture was tested on a field that is not "
                                          "irrigated, so the advice itself is not validated.";

Result<Forecast> forecastFrom(const FarmRecord& record, const std::vector<ProbedField>& fields,
                              const std::vector<std::optional<SoilColumn>>& soils, const WaterDays& weather,
                              int days, Warnings& warnings);

} // namespace tilth
