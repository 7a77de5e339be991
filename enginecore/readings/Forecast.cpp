#include "readings/Forecast.h"

#include "base/Parallel.h"
#include "base/Text.h"

namespace tilth {
namespace {

using Span = std::chrono::days;
constexpr Span staleAfter(14);

bool isKnown(const DayWater& day) {
    return !std::isnan(day.referenceEt);
}

bool isFresh(const CheckedSeries& series, Date today) {
    for (Date date = today - staleAfter; date <= today; ++date)
        if (!std::isnan(series.on(date)))
            return series.gauge.quantity == Quantity::Moisture;
    return false;
}

/// The coming days as they are known, and the rest as they were in each past year, up to a fortnight either
/// way.
std::vector<WaterDays> scenariosFrom(const WaterDays& weather, Date first, int days) {
    std::vector<WaterDays> all;
    for (int years = 1; years <= 30; ++years)
        for (const int shift : {0, -7, 7, -14, 14}) {
            WaterDays scenario{first};
            bool borrows = false;
            for (Date date = first; date < first + Span(days); ++date) {
                const DayWater then = weather.on(date - Span(int(std::lround(365.25 * years)) + shift));
                borrows = borrows || !isKnown(weather.on(date));
                scenario.days.push_back(isKnown(weather.on(date)) ? weather.on(date)
                                                                  : DayWater{then.referenceEt, then.rain});
            }
            if (!borrows)
                return {scenario};
            if (std::ranges::all_of(scenario.days, isKnown))
                all.push_back(std::move(scenario));
        }
    return all;
}

/// Whether the root zone has lost over half a millimetre a day in the last week, whatever the calendar says.
bool isDrying(const std::vector<SoilColumn>& columns, Date today) {
    double lost = 0;
    for (const SoilColumn& column : columns)
        for (const SoilColumn::Layer& layer : column.layers)
            if (const double before = layer.series ? layer.series->on(today - Span(7)) : NAN;
                before <= layer.capacity)
                lost += 1000 * layer.reach.span() * (before - layer.moisture);
    return lost > 3.5 * double(columns.size());
}

SoilColumn::Balance meanBalance(const std::vector<SoilColumn>& columns, Date date) {
    SoilColumn::Balance mean;
    for (const SoilColumn& column : columns) {
        const SoilColumn::Balance own = column.balanceOn(date);
        mean = {mean.depletion + own.depletion / double(columns.size()),
                mean.easy + own.easy / double(columns.size())};
    }
    return mean;
}

/// A vigorous run is also a touchy one, with less water that comes easily. The first day of stress, counted
/// from the day before `water` begins, and the depletion then. INT_MAX if none comes.
std::pair<int, double> firstStress(std::vector<SoilColumn> columns, const WaterDays& water, double vigour,
                                   bool isActive) {
    for (int day = 0;; ++day) {
        const Date date = water.first + Span(day - 1);
        if (const SoilColumn::Balance balance = meanBalance(columns, date);
            balance.depletion >= balance.easy * (1 + (1 - vigour) / 2) && balance.easy > 0 &&
            (isActive || isGrowing(columns[0].crop, date)))
            return {day, balance.depletion};
        if (day == std::ssize(water.days))
            return {INT_MAX, 0};
        for (SoilColumn& column : columns)
            column.advance(water.dateOf(day), water.days[day], vigour);
    }
}

Advice adviceFor(const ProbedField& field, const std::vector<SoilColumn>& columns,
                 const std::vector<WaterDays>& scenarios) {
    const Date start = scenarios[0].first - Span(1);
    Advice advice{field.name, int(columns.size())};
    if (columns.empty()) {
        advice.note = "no probe in it has a sound reading in the last 14 days";
        return advice;
    }
    advice.now = meanBalance(columns, start);
    const bool isActive = !isGrowing(field.crop, start) && isDrying(columns, start);
    std::vector<std::pair<int, double>> runs;
    for (const WaterDays& scenario : scenarios)
        for (const double vigour : {0.7, 1.0, 1.3})
            runs.push_back(firstStress(columns, scenario, vigour, isActive));
    std::ranges::sort(runs);
    const auto dateAt = [&](size_t rank) {
        return runs[rank].first == INT_MAX ? std::nullopt : std::optional(start + Span(runs[rank].first));
    };
    advice.earliest = dateAt(runs.size() / 10);
    advice.by = dateAt(runs.size() / 2);
    advice.latest = dateAt(runs.size() - 1 - runs.size() / 10);
    advice.amount = runs[runs.size() / 2].second;
    advice.isIdle = !isActive && !isGrowing(field.crop, start) &&
                    !isGrowing(field.crop, start + Span(scenarios[0].days.size()));
    if (!advice.by)
        advice.note = advice.isIdle ? "by its crop and sowing day, nothing is growing"
                      : scenarios[0].days.size() == 1
                          ? "the water lasts beyond this day"
                          : fmt::format("the water lasts beyond these {} days", scenarios[0].days.size());
    return advice;
}

void addCourses(Forecast& forecast, const CheckedProbe& probe, const SoilColumn& soil,
                const std::vector<WaterDays>& scenarios) {
    std::vector sums(soil.layers.size(), std::vector<double>(forecast.days));
    for (const WaterDays& scenario : scenarios) {
        SoilColumn column = soil;
        for (int day = 0; day < forecast.days; ++day) {
            column.advance(scenario.dateOf(day), scenario.days[day]);
            for (size_t layer = 0; layer < sums.size(); ++layer)
                sums[layer][day] += column.layers[layer].moisture / double(scenarios.size());
        }
    }
    for (size_t index = 0; index < sums.size(); ++index)
        if (const SoilColumn::Layer& layer = soil.layers[index]; layer.series)
            forecast.courses.push_back({&probe, layer, soil.refillOf(layer), std::move(sums[index])});
}

void warnOfThinGround(const FarmRecord& record, const std::vector<std::optional<SoilColumn>>& soils,
                      const WaterDays& weather, Warnings& warnings) {
    std::vector<std::string> stale;
    std::vector<std::string> narrow;
    std::vector<std::string> shallow;
    for (size_t index = 0; index < soils.size(); ++index) {
        const std::string& name = record.probes[index].name;
        const std::optional<SoilColumn>& soil = soils[index];
        if (!soil && !record.probes[index].isRemoved)
            stale.push_back(name);
        if (soil && std::ranges::none_of(soil->layers, [](const SoilColumn::Layer& layer) {
                return layer.series && layer.hasSwung;
            }))
            narrow.push_back(name);
        if (soil && soil->layers.back().reach.max < 0.8 * soil->crop.roots)
            shallow.push_back(name);
    }
    const auto warn = [&](const std::vector<std::string>& names, std::string_view text) {
        if (!names.empty())
            warnings.push_back(fmt::format("{}: {}", text, someOf(names)));
    };
    warn(stale, "left out, for having no sound moisture in the last 14 days");
    warn(narrow, "these have not yet seen their soil both wet and dry, so their capacity and wilting point "
                 "lean on the field's texture");
    warn(shallow,
         "these stop short of the roots' depth, so the date and the amount are for the soil that they reach");
    int known = 0;
    for (Date date = record.first; date <= record.last; ++date)
        known += isKnown(weather.on(date));
    if (known < 14)
        warnings.emplace_back("the weather covers under 14 days of the readings, so drainage and uptake are "
                              "not fitted; give the past weather too");
}

} // namespace

WaterDays waterDaysOf(const std::vector<Weather>& sources) {
    std::map<Date, DayWater> days;
    for (const Weather& source : sources) {
        const WeatherRecord record = source.data ? source.record() : WeatherRecord{};
        for (size_t day = 0; day < record.days.size(); ++day)
            days[record.dateOf(day)] = {referenceEt(record.days[day], dayOfYear(record.dateOf(day)), source),
                                        record.days[day].rain, record.days[day].irrigation};
    }
    WaterDays all{days.empty() ? Date() : days.begin()->first};
    for (const auto& [date, day] : days) {
        all.days.resize((date - all.first).count());
        all.days.push_back(day);
    }
    return all;
}

WaterDays ProbedField::water(const WaterDays& weather, Date first, Date last) const {
    WaterDays own{first};
    for (Date date = first; date <= last; ++date)
        own.days.emplace_back(weather.on(date)).irrigation +=
            irrigated.contains(date) ? irrigated.at(date) : 0;
    return own;
}

Result<std::vector<std::optional<SoilColumn>>> fitSoils(const FarmRecord& record,
                                                        const std::vector<ProbedField>& fields,
                                                        const WaterDays& weather, const Job& job) {
    constexpr Span longestFit(730);
    std::vector<std::optional<SoilColumn>> soils(record.probes.size());
    for (const ProbedField& field : fields) {
        const WaterDays past =
            field.water(weather, std::max(record.first, record.last - longestFit), record.last);
        TILTH_CHECK(parallelFor(int(field.probes.size()), job.silent(), [&](int index) {
            const CheckedProbe& probe = record.probes[field.probes[index]];
            std::vector<const CheckedSeries*> fresh;
            for (const CheckedSeries& series : probe.series)
                if (isFresh(series, record.last))
                    fresh.push_back(&series);
            if (!fresh.empty())
                soils[field.probes[index]] = SoilColumn::fitTo(fresh, field.crop, past);
        }));
    }
    return soils;
}

Result<Forecast> forecastFrom(const FarmRecord& record, const std::vector<ProbedField>& fields,
                              const std::vector<std::optional<SoilColumn>>& soils, const WaterDays& weather,
                              int days, Warnings& warnings) {

    size_t history = 0;
    for (const Gauge gauge : record.gauges(Quantity::Moisture))
        history = std::max(history, record.table(gauge).dates.size());
    if (history < 7)
        return fail("too little history: there is sound moisture on {}, and a forecast needs at least 7; a "
                    "season is best",
                    counted(std::int64_t(history), "day"));
    if (std::ranges::none_of(soils, [](const auto& soil) { return soil.has_value(); }))
        return fail("no probe has sound moisture in the 14 days up to {}; import newer readings",
                    formatDate(record.last));
    Forecast forecast{record.last, days};
    const Date first = record.last + Span(1);
    const Date last = record.last + Span(days);
    for (Date date = first; date <= last; ++date)
        forecast.knownDays += isKnown(weather.on(date));
    const std::vector<WaterDays> scenarios = scenariosFrom(weather, first, days);
    if (scenarios.empty())
        return fail(
            "the readings end on {}, so weather is needed from {} to {}, or for those days of a past year. "
            "{}; give a file with --weather{}",
            formatDate(record.last), formatDate(first), formatDate(last),
            weather.days.empty()
                ? "The scene has none that was recorded"
                : fmt::format("It runs from {} to {}, with {} in common", formatDate(weather.first),
                              formatDate(weather.dateOf(weather.days.size() - 1)),
                              forecast.knownDays == 0 ? "no days" : counted(forecast.knownDays, "day")),
            forecast.knownDays > 0 ? ", or fewer --days" : "");
    forecast.scenarios = int(scenarios.size());
    if (forecast.knownDays < days)
        warnings.push_back(
            fmt::format("no weather is given for {} of the {} days from {}, so those of past years stand in",
                        days - forecast.knownDays, days, formatDate(first)));
    warnOfThinGround(record, soils, weather, warnings);
    for (const ProbedField& field : fields) {
        std::vector<WaterDays> watered;
        watered.reserve(scenarios.size());
        for (const WaterDays& scenario : scenarios)
            watered.push_back(field.water(scenario, first, last));
        std::vector<SoilColumn> columns;
        for (const int probe : field.probes)
            if (soils[probe])
                addCourses(forecast, record.probes[probe], columns.emplace_back(*soils[probe]), watered);
        if (!field.name.empty())
            forecast.fields.push_back(adviceFor(field, columns, watered));
    }
    return forecast;
}

} // namespace tilth
