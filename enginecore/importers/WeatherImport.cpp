#include "importers/WeatherImport.h"

#include "base/Text.h"
#include "evaluation/SoilSeason.h"
#include "project/Edits.h"
#include "project/SensorQueries.h"

namespace tilth {

SkyByDate skyAt(double latitude) {
    return [latitude](Date date) {
        return DaySky{solarRadiation(latitude, dayOfYear(date)), daylightHours(latitude, dayOfYear(date))};
    };
}

Result<Weather> readStationWeather(const Query& query, const Path& file, const TableOptions& tables,
                                   bool keepsWindHeight, Warnings& warnings) {
    TILTH_TRY(Weather weather, weatherOf(query));
    TILTH_TRY(const StationWeather record, readWeather(file, tables, skyAt(weather.latitude), warnings));
    if (!keepsWindHeight && !std::isnan(record.days[0].wind)) {
        weather.windHeight = record.windHeight.value_or(weather.windHeight);
        if (weather.windHeight != Weather{}.windHeight)
            warnings.push_back(fmt::format(
                "{}: its wind is taken as measured at {:g} m{}; --wind-height gives another", file.string(),
                weather.windHeight, record.windHeight ? "" : ", as the scene has it"));
    }
    return weather.holding(record);
}

Result<Project> importWeather(const Query& query, const Path& file, const TableOptions& tables,
                              bool keepsWindHeight, Warnings& warnings) {
    TILTH_TRY(const Weather weather, readStationWeather(query, file, tables, keepsWindHeight, warnings));
    return setOnly(query.project, weather);
}

Result<Project> extendWeather(const Query& query, const Path& file, const TableOptions& tables,
                              Warnings& warnings) {
    TILTH_TRY(const Weather weather, readStationWeather(query, file, tables, false, warnings));
    const auto before = query.project.onlyOrUsual<Weather>();
    if (!before.data)
        return setOnly(query.project, weather);
    const std::array parts{before.record(), weather.record()};
    const Date first = std::min(parts[0].start, parts[1].start);
    const Date end = std::max(parts[0].dateOf(parts[0].days.size()), parts[1].dateOf(parts[1].days.size()));
    if (const auto missing = (end - first).count() - std::ssize(parts[0].days) - std::ssize(parts[1].days);
        missing > 0)
        return fail("{}: {} between it and the scene's weather, which runs from {} to {}; give a file that "
                    "joins it, or replace it with tilth season --weather --keep",
                    file.string(), counted(missing, "day") + (missing == 1 ? " lies" : " lie"), before.start,
                    formatDate(parts[0].dateOf(parts[0].days.size() - 1)));
    WeatherRecord joined{first, std::vector<DayWeather>((end - first).count())};
    for (const WeatherRecord& part : parts)
        std::ranges::copy(part.days, joined.days.begin() + (part.start - first).count());
    return setOnly(query.project, weather.holding(joined));
}

Result<std::map<std::string, Fit>> fitToFiles(const Project& project, const Season& season,
                                              const std::vector<Path>& files, const TableOptions& tables,
                                              Warnings& warnings) {
    const Probes probes = probesOf(project);
    std::vector<Measurement> all;
    for (const Path& file : files) {
        TILTH_TRY(const std::vector<Measurement> rows, readMeasurements(file, tables, warnings));
        if (Warnings causes; dailyMeans(season, probes, rows, causes).empty())
            return fail("{}: no reading is of one of the scene's sensors on one of the weather's days; {}. "
                        "For one logger's file, --column id=NAME names its sensor",
                        file.string(), fmt::join(causes, "; "));
        all.insert(all.end(), rows.begin(), rows.end());
    }
    const std::vector<Measurement> means = dailyMeans(season, probes, all, warnings);
    std::map<std::string, Fit> fits;
    for (const bool ofTemperature : {false, true})
        if (const Fit fit = fitTo(season, probes, means, ofTemperature); fit.count > 0)
            fits[ofTemperature ? "temperature" : "moisture"] = fit;
    return fits;
}

} // namespace tilth
