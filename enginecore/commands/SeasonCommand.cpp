#include "base/Text.h"
#include "commands/Command.h"
#include "commands/Requests.h"
#include "commands/Tables.h"
#include "evaluation/SoilSeason.h"
#include "importers/WeatherImport.h"
#include "io/Csv.h"
#include "operations/Planning.h"
#include "project/Edits.h"
#include "project/Farm.h"
#include "project/SensorQueries.h"
#include "project/TerrainQueries.h"

namespace tilth {

namespace {

Json errorsAsJson(const RebuildErrors& errors) {
    return {{"inverse_distance", errors.inverseDistance}, {"kriging", errors.kriging}, {"mean", errors.mean}};
}

std::string errorsAsText(const RebuildErrors& errors) {
    return fmt::format("{:.4f} by inverse distance, {:.4f} by kriging, {:.4f} by the mean",
                       errors.inverseDistance, errors.kriging, errors.mean);
}

Result<> describeFit(const Invocation& call, const Season& season, const TableOptions& tables,
                     Outcome& outcome) {
    const std::vector<std::string> files = call.arguments.list("--measured");
    TILTH_TRY(const auto fits,
              fitToFiles(call.project, season, {files.begin(), files.end()}, tables, call.warnings));
    for (const auto& [what, fit] : fits) {
        outcome.json["measured"][what] = {{"count", fit.count},
                                          {"bias", fit.bias},
                                          {"rmse", fit.error},
                                          {"constant_rmse", fit.constantError},
                                          {"leave_one_out_rmse", errorsAsJson(fit.leaveOneOut)}};
        outcome.summary +=
            fmt::format("Against {} readings of {}: bias {:.4f}, RMSE {:.4f}; a constant "
                        "guess has {:.4f}\n  Each from the other sensors: {}\n",
                        withThousands(std::int64_t(fit.count)), what, fit.bias, fit.error, fit.constantError,
                        std::isnan(fit.leaveOneOut.mean) ? "no day has two" : errorsAsText(fit.leaveOneOut));
    }
    return {};
}

void describeDays(const Season& season, Outcome& outcome) {
    Season::Day sum{};
    for (size_t index = 0; index < season.days.size(); ++index) {
        const Season::Day& day = season.days[index];
        outcome.json["days"].push_back({{"date", formatDate(season.dateOf(index))},
                                        {"et0_mm", day.referenceEt},
                                        {"rain_mm", std::round(day.rain * 1e4) / 1e4},
                                        {"irrigation_mm", day.irrigation},
                                        {"et_mm", day.used},
                                        {"drained_mm", day.drained},
                                        {"depletion_mm", day.depletion}});
        sum = {sum.referenceEt + day.referenceEt, sum.rain + day.rain, sum.irrigation + day.irrigation,
               sum.used + day.used, sum.drained + day.drained};
    }
    outcome.summary =
        fmt::format("Simulated {} from {}, with {} weather\nReference evapotranspiration {:.0f} mm, by {}; "
                    "rain {:.0f} mm, irrigation {:.0f} mm, used {:.0f} mm, drained {:.0f} mm\n",
                    counted(std::ssize(season.days), "day"), formatDate(season.start),
                    season.site.data ? "recorded" : "generated", sum.referenceEt, season.method, sum.rain,
                    sum.irrigation, sum.used, sum.drained);
}

void describeFieldSeasons(const Project& project, const Season& season, Outcome& outcome) {
    const Farm farm(project);
    for (size_t index = 0; const Season::Day& total : season.patchTotals) {
        const Farm::Plot& field = farm.fields()[index++];
        const std::string crop =
            Settings(field.node->as<Field>()->soilFrom(season.soil)).text(*Soil::kind().find("crop"));
        outcome.json["fields"].push_back({{"name", field.name()},
                                          {"crop", crop},
                                          {"irrigation_mm", total.irrigation},
                                          {"et_mm", total.used},
                                          {"greatest_depletion_mm", total.depletion}});
        outcome.summary +=
            fmt::format("  {:20} {}: irrigation {:.0f} mm, used {:.0f} mm, at most {:.0f} mm short\n",
                        field.name(), crop, total.irrigation, total.used, total.depletion);
    }
}

Result<Outcome> runSeason(const Invocation& call) {
    const Arguments& arguments = call.arguments;
    TILTH_CHECK(call.query.needTerrain());
    const auto file = arguments.text("--out");
    if (file && extensionOf(*file) != ".csv")
        return fail("--out: readings are written as .csv");
    TILTH_TRY(const TableOptions tables, tableOptionsFrom(arguments));
    TILTH_TRY(const Weather usual, weatherOf(call.query));
    if (!call.project.only<Weather>() && !arguments.has("--latitude") &&
        georeferenceOf(call.project).crs.empty())
        call.warnings.push_back(fmt::format(
            "the scene lies nowhere on the earth, so a latitude of {:g} is taken; --latitude gives another",
            usual.latitude));
    TILTH_TRY(const Settings site, settingsWithFlags(usual, arguments));
    TILTH_TRY(Project project, setOnly(call.project, site));
    if (const auto weather = arguments.text("--weather")) {
        TILTH_TRY(project, importWeather(call.query.about(project), *weather, tables,
                                         arguments.has("--wind-height"), call.warnings));
    }

    warnOfIgnoredFlags(project, *project.only<Weather>(), arguments, call.warnings);
    warnOfFlatGround(project, call.warnings);
    const Probes probes = probesOf(project);
    const Query query = call.query.about(project);
    TILTH_TRY(const auto read, file ? seasonReadingsOf(query) : Derived<SeasonReadings>{});
    TILTH_TRY(const auto unread, file ? Derived<Season>{} : seasonOf(query));
    const Season& season = read ? read->season : *unread;

    Outcome outcome{.json = {{"simulated", true}, {"et0_method", season.method}}};
    describeDays(season, outcome);
    describeFieldSeasons(project, season, outcome);
    if (!probes.sites.empty()) {
        TILTH_TRY(Region field, fieldOf(project));
        TILTH_TRY(const std::vector<JudgedLayout> layouts,
                  arguments.has("--compare")
                      ? compareLayouts(query, season)
                      : std::vector<JudgedLayout>{
                            {"this scene", judgeLayout(season, probes, RegionIndex(std::move(field)))}});
        outcome.summary += "RMSE of the simulated moisture, rebuilt from the sensors:\n";
        for (const auto& [name, errors] : layouts) {
            outcome.json["layouts"].push_back({{"name", name}, {"rmse", errorsAsJson(errors)}});
            outcome.summary += fmt::format("  {:17}{}\n", name, errorsAsText(errors));
        }
    } else if (file) {
        call.warnings.emplace_back("the scene has no sensors, so there are no readings");
    }
    TILTH_CHECK(describeFit(call, season, tables, outcome));
    TILTH_CHECK(reportTables(tables, arguments, outcome));
    if (file) {
        std::string table = "date,id,moisture,temperature_c\n";
        for (size_t at = 0; at < read->readings.size(); ++at)
            table += fmt::format("{},{},{:.4f},{:.2f}\n",
                                 formatDate(season.dateOf(at / probes.names.size() * season.soil.interval)),
                                 csvText(probes.names[at % probes.names.size()]), read->readings[at].moisture,
                                 read->readings[at].temperature);
        OutputSet output;
        TILTH_CHECK(output.add(*file, table));
        TILTH_CHECK(output.commit());
        outcome.json["files"] = {*file};
        outcome.summary += fmt::format("Wrote simulated readings to {}\n", *file);
    }
    if (arguments.has("--keep"))
        outcome.project = project;
    return outcome;
}

} // namespace

Command seasonCommand() {
    return {"season",
            "Simulate soil water and heat, and what the sensors read",
            "tilth season farm.xml --weather station.csv --out readings.csv",
            SceneUse::Reads,
            withTableOptions(
                {{"--weather", "FILE",
                  "A table of days or hours; the scene's own, or else a generated year, by default"},
                 {"--out", "FILE.csv", "Write the simulated readings"},
                 {"--latitude", "DEG", "Of the station; the scene's by default"},
                 {"--elevation", "M", "Of the station; the terrain's by default"},
                 {"--wind-height", "M", "At which wind was measured; the file's, or else 2, by default"},
                 {"--seed", "N", "Of generated weather"},
                 {"--date-order", "dmy|mdy", "For dates such as 03/04/2021"},
                 {"--measured", "FILE", "Real readings to compare with; may be repeated", true},
                 {"--compare", "", "Judge the planner's other layouts too"},
                 {"--keep", "", "Save the weather in the scene"}}),
            runSeason,
            nullptr,
            "--keep"};
}

} // namespace tilth
