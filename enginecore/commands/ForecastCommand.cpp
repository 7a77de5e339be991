#include "base/Text.h"
#include "commands/Command.h"
#include "commands/Tables.h"
#include "evaluation/ReadingProducts.h"
#include "importers/WeatherImport.h"
#include "project/Logs.h"
#include "project/TerrainQueries.h"

namespace tilth {
namespace {

Json dateOrNull(std::optional<Date> date) {
    return date ? Json(formatDate(*date)) : Json();
}

double toDecimals(double value, int decimals) {
    return std::round(value * std::pow(10, decimals)) / std::pow(10, decimals);
}

void reportAdvice(const Advice& advice, Date start, Outcome& outcome) {
    outcome.json["fields"].push_back({{"name", advice.field},
                                      {"irrigate_by", dateOrNull(advice.by)},
                                      {"earliest", dateOrNull(advice.earliest)},
                                      {"latest", dateOrNull(advice.latest)},
                                      {"amount_mm", toDecimals(advice.amount, 1)},
                                      {"depletion_mm", toDecimals(advice.now.depletion, 1)},
                                      {"readily_available_mm", toDecimals(advice.now.easy, 1)},
                                      {"probes", advice.probes},
                                      {"note", advice.note}});
    const std::string what =
        advice.by == start ? fmt::format("irrigate now, with {:.0f} mm", advice.amount)
        : advice.by
            ? fmt::format("irrigate by {} ({} to {}), with {:.0f} mm", formatDate(*advice.by),
                          formatDate(*advice.earliest), advice.latest ? formatDate(*advice.latest) : "later",
                          advice.amount)
            : advice.note + (advice.earliest ? ", or at worst until " + formatDate(*advice.earliest) : "");
    outcome.summary += fmt::format("  {:20} {}\n", advice.field, what);
}

Result<Outcome> runForecast(const Invocation& call) {
    TILTH_TRY(const auto given, call.arguments.number("--days"));
    const double days = given.value_or(14);
    if (days < 1 || days > 366 || days != std::floor(days))
        return fail("--days: it is a whole number from 1 to 366");
    TILTH_CHECK(call.query.needTerrain());
    TILTH_TRY(const TableOptions tables, tableOptionsFrom(call.arguments));
    std::optional<Weather> coming;
    if (const auto file = call.arguments.text("--weather")) {
        TILTH_TRY(coming, readStationWeather(call.query, *file, tables, false, call.warnings));
    }
    TILTH_TRY(const auto fitted, soilsOf(call.query, coming));
    TILTH_TRY(const Forecast forecast, fitted->forecast(int(days), call.warnings));
    warnOfStrayLogs(call.project, call.warnings);
    if (coming && !call.project.only<Weather>() && georeferenceOf(call.project).crs.empty())
        call.warnings.push_back(fmt::format("the scene lies nowhere on the earth, so a latitude of {:g} is "
                                            "taken; its weather node can give another",
                                            coming->latitude));
    Outcome outcome{{},
                    {{"start", formatDate(forecast.start)},
                     {"weather_days", forecast.knownDays},
                     {"scenarios", forecast.scenarios},
                     {"caveat", adviceCaveat},
                     {"fields", Json::array()}}};
    outcome.summary = fmt::format("From the readings of {}, for {}:\n", formatDate(forecast.start),
                                  counted(forecast.days, "day"));
    for (const Advice& advice : forecast.fields)
        reportAdvice(advice, forecast.start, outcome);
    for (const Forecast::Course& course : forecast.courses) {
        Json& own =
            outcome.json["sensors"].emplace_back(Json{{"id", course.probe->name},
                                                      {"depth_m", course.layer.series->gauge.depth()},
                                                      {"capacity", toDecimals(course.layer.capacity, 4)},
                                                      {"wilting_point", toDecimals(course.layer.wilting, 4)},
                                                      {"drainage", toDecimals(course.layer.drainage, 3)},
                                                      {"refill", toDecimals(course.refill, 4)}});
        for (Date date = forecast.start; const double moisture : course.days)
            own["days"].push_back({{"date", formatDate(++date)}, {"moisture", toDecimals(moisture, 4)}});
    }
    outcome.summary += fmt::format("{}\n", adviceCaveat);
    TILTH_CHECK(reportTables(tables, call.arguments, outcome));
    return outcome;
}

} // namespace

Command forecastCommand() {
    return {"forecast",
            "Say from the readings when to irrigate, and how much",
            "tilth forecast farm.xml --weather coming.csv",
            SceneUse::Reads,
            withTableOptions({{"--weather", "FILE",
                               "The coming days, and any past ones; the scene's past years by default"},
                              {"--days", "N", "How far ahead; 14 by default"},
                              {"--date-order", "dmy|mdy", "For dates such as 03/04/2021"}}),
            runForecast};
}

} // namespace tilth
