#include "base/Text.h"
#include "commands/Command.h"
#include "commands/Tables.h"
#include "exporters/ReadingsExport.h"
#include "exporters/WeekPage.h"
#include "importers/ReadingsImport.h"
#include "project/Logs.h"

#include <fmt/ranges.h>
#include <ranges>

namespace tilth {
namespace {

double toMillionths(double value) {
    return std::round(value * 1e6) / 1e6;
}

/// From ID[,DEPTH[,FROM[,TO[,QUANTITY]]]].
Result<Project> withRulingFrom(const Project& project, std::string_view verdict, std::string_view text) {
    std::vector<std::string_view> parts = logNodeOf(project, text) ? std::vector{text} : split(text, ',');
    const size_t given = parts.size();
    parts.resize(5);
    const Result<Ruling> ruling = Ruling::parse(fmt::format("{} {} {} {} {}", verdict,
                                                            parts[1].empty()   ? ""
                                                            : parts[4].empty() ? "moisture"
                                                                               : parts[4],
                                                            parts[1], parts[2], parts[3]));
    if (!ruling || given > 5 || (parts[1].empty() && !parts[4].empty()))
        return fail("'{:.70}' is not like S001,0.3,2021-04-03,2021-04-20", text);
    return withRuling(project, parts[0], *ruling);
}

void reportFlags(const FarmRecord& record, Outcome& outcome) {
    outcome.json.update({{"flags", Json::array()}, {"overruled", Json::array()}, {"visits", Json::array()}});
    std::map<Fault, std::pair<std::int64_t, std::int64_t>> tallies; // Stretches, and readings.
    for (const CheckedProbe& probe : record.probes)
        for (const CheckedSeries& series : probe.series)
            for (const Flag& flag : series.flags) {
                outcome.json[flag.isOverruled ? "overruled" : "flags"].push_back(
                    {{"id", probe.name},
                     {"depth_m", series.gauge.depth()},
                     {"from", formatDate(flag.from)},
                     {"to", formatDate(flag.to)},
                     {"reason", nameOf(flag.fault)},
                     {"quantity", nameOf(series.gauge.quantity)},
                     {"count", flag.count},
                     {"detail", flag.detail}});
                if (!flag.isOverruled) {
                    ++tallies[flag.fault].first;
                    tallies[flag.fault].second += std::int64_t(flag.count);
                }
            }
    for (const auto& [fault, tally] : tallies)
        outcome.summary += fmt::format("  {:12}{}{}\n", nameOf(fault), counted(tally.first, "time"),
                                       fault == Fault::Silent ? "" : ", " + counted(tally.second, "reading"));
    outcome.summary +=
        tallies.empty() ? "Nothing is flagged\n" : "--json lists each flag, and --out each reading\n";
    for (const Visit& visit : record.visits()) {
        outcome.json["visits"].push_back({{"id", visit.probe->name},
                                          {"reason", nameOf(visit.fault)},
                                          {"since", formatDate(visit.since)},
                                          {"depths_m", visit.depths}});
        outcome.summary += fmt::format("Visit {}: {}\n", visit.probe->name, describeVisit(visit, {}));
    }
}

Result<Outcome> runReadings(const Invocation& call) {
    Outcome outcome;
    for (const std::string flag : {"--accept", "--reject"})
        for (const std::string& text : call.arguments.list(flag)) {
            TILTH_TRY(outcome.project,
                      withRulingFrom(outcome.project.value_or(call.project), flag.substr(2), text).at(flag));
        }
    const Query query = call.query.about(outcome.project.value_or(call.project));
    const auto file = call.arguments.text("--out");
    if (!query.project.only<ProbeLog>() && !file)
        return Outcome{{},
                       {{"count", 0}, {"flags", Json::array()}},
                       "The scene has no readings; bring some with tilth import --readings\n"};
    TILTH_TRY(const auto record, recordOf(query));
    warnOfStrayLogs(query.project, call.warnings);
    outcome.json = {{"count", record->count},
                    {"probes", record->probes.size()},
                    {"from", formatDate(record->first)},
                    {"to", formatDate(record->last)}};
    outcome.summary = fmt::format(
        "{} of {}, from {} to {}\n", counted(std::int64_t(record->count), "reading"),
        counted(std::ssize(record->probes), "probe"), formatDate(record->first), formatDate(record->last));
    for (const Quantity quantity : {Quantity::Moisture, Quantity::Temperature, Quantity::Conductivity}) {
        std::vector<double> depths;
        std::ranges::transform(record->gauges(quantity), std::back_inserter(depths), &Gauge::depth);
        outcome.json["depths_m"][nameOf(quantity)] = depths;
        outcome.summary +=
            depths.empty() ? "" : fmt::format("Of {} at {} m\n", nameOf(quantity), fmt::join(depths, ", "));
    }
    reportFlags(*record, outcome);
    if (file) {
        TILTH_CHECK(extensionOf(*file) == ".csv" ? Result<>() : fail("--out: readings are written as .csv"));
        TILTH_CHECK(exportProject(query, {.file = *file, .what = "readings"}));
        outcome.json["files"] = {*file};
        outcome.summary += fmt::format("Wrote {}\n", *file);
    }
    return outcome;
}

Result<Outcome> runThin(const Invocation& call) {
    TILTH_TRY(const auto depth, call.arguments.number("--depth"));
    TILTH_TRY(const auto wanted, call.arguments.number("--count"));
    TILTH_TRY(const DepthHistory history, DepthHistory::of(call.query, depth, call.warnings));
    const auto candidates = std::ssize(candidatesIn(history.table));
    if (*wanted < 1 || *wanted != std::floor(*wanted) || *wanted > double(candidates))
        return fail("--count: it is a whole number from 1 up to the {} with at least {} days of sound "
                    "readings at {:g} m",
                    counted(candidates, "standing probe"), FieldModel::leastDays, history.gauge.depth());
    const int count = int(*wanted);
    TILTH_TRY(const Thinning thinning, thin(history.table, std::max(count, 12), history.fields, call.job));
    const auto kept = std::span(thinning.ranking).first(count);
    const std::vector<std::string> others = history.namesBesides(kept);
    std::vector<std::string> names;
    for (const int column : kept)
        names.push_back(history.table.probes[column]->name);
    for (size_t field = 0; field < history.fields.size(); ++field)
        if (std::ranges::find_first_of(history.fields[field], kept) == history.fields[field].end())
            call.warnings.push_back(fmt::format("{} keeps no probe, so it gets no advice on irrigation",
                                                history.fieldNames[field]));
    Outcome outcome{{},
                    {{"keep", names},
                     {"remove", others},
                     {"depth_m", history.gauge.depth()},
                     {"days", history.table.dates.size()}}};
    outcome.summary = fmt::format("Keep {}\nThe error of the mean of all {} at {:g} m, in quarters of the "
                                  "record that were held back:\nProbes  Chosen  Random  Interval held\n",
                                  fmt::join(names, ", "), history.table.probes.size(), history.gauge.depth());
    for (const ThinningError& step : thinning.curve) {
        outcome.json["curve"].push_back({{"count", step.count},
                                         {"rmse", toMillionths(step.error)},
                                         {"random_rmse", toMillionths(step.randomError)},
                                         {"interval_held", toMillionths(step.held)}});
        const double longest = std::ranges::max(thinning.curve, {}, &ThinningError::error).error;
        outcome.summary +=
            std::isnan(step.error)
                ? fmt::format("{:6}  too few days in common to tell\n", step.count)
                : fmt::format(
                      "{:6}  {:.4f}  {:.4f}  {:12.0f}%  {}{}\n", step.count, step.error, step.randomError,
                      100 * step.held,
                      std::string(size_t(longest > 0 ? std::lround(30 * step.error / longest) : 0), '#'),
                      step.count == count ? " <" : "");
    }
    outcome.summary += "Expect larger errors in a year with other crops, or after probes are dug in again\n";
    if (call.arguments.has("--apply")) {
        TILTH_TRY(outcome.project, withoutSensors(call.project, others));
        outcome.summary += fmt::format("Removed {}; their readings stay, for tilth estimate\n",
                                       counted(std::ssize(others), "sensor"));
    }
    return outcome;
}

Result<Outcome> runEstimate(const Invocation& call) {
    TILTH_TRY(const auto depth, call.arguments.number("--depth"));
    TILTH_TRY(const TableOptions tables, tableOptionsFrom(call.arguments));
    const auto out = call.arguments.text("--out");
    if (out && extensionOf(*out) != ".csv")
        return fail("--out: estimates are written as .csv");
    TILTH_TRY(const DepthHistory history, DepthHistory::of(call.query, depth, call.warnings));
    const std::string file = *call.arguments.text("--from");
    TILTH_TRY(const std::vector<ProbeLog> others,
              readLogs(call.project, file, tables, call.job, call.warnings));
    TILTH_TRY(const std::vector<EstimatedDay> days, estimateFrom(history, others, call.warnings).at(file));
    Outcome outcome{{},
                    {{"depth_m", history.gauge.depth()},
                     {"probes", history.table.probes.size()},
                     {"days", Json::array()},
                     {"sensors", Json::array()}}};
    outcome.summary = fmt::format("The mean of {} probes at {:g} m, with its 90% interval:\n",
                                  history.table.probes.size(), history.gauge.depth());
    const auto asJson = [](Date date, const char* key, Estimate estimate) {
        return Json{{"date", formatDate(date)},
                    {key, toMillionths(estimate.value)},
                    {"low", toMillionths(estimate.low)},
                    {"high", toMillionths(estimate.high)}};
    };
    for (const EstimatedDay& day : days) {
        const auto used = std::ranges::count_if(day.read, [](float value) { return !std::isnan(value); });
        outcome.json["days"].emplace_back(asJson(day.date, "mean", day.mean))["probes"] = used;
        outcome.summary += fmt::format("{}  {:.3f}  {:.3f} to {:.3f}, from {}\n", formatDate(day.date),
                                       day.mean.value, day.mean.low, day.mean.high, counted(used, "probe"));
    }
    for (size_t field = 0; field < history.fields.size(); ++field) {
        Json& own = outcome.json["fields"].emplace_back(Json{{"name", history.fieldNames[field]}})["days"];
        for (const EstimatedDay& day : days)
            own.push_back(asJson(day.date, "mean", day.fields[field]));
    }
    for (const int probe : everyProbeOf(history.table)) {
        Json own;
        for (const EstimatedDay& day : days)
            if (std::isnan(day.read[probe]))
                own.push_back(asJson(day.date, "moisture", day.probes[probe]));
        if (!own.empty())
            outcome.json["sensors"].push_back(
                {{"id", history.table.probes[probe]->name}, {"days", std::move(own)}});
    }
    TILTH_CHECK(reportTables(tables, call.arguments, outcome));
    if (out) {
        OutputSet output;
        TILTH_CHECK(output.add(*out, estimatesAsCsv(history, days)));
        TILTH_CHECK(output.commit());
        outcome.json["files"] = {*out};
        outcome.summary += fmt::format("Wrote {}\n", *out);
    }
    return outcome;
}

} // namespace

std::vector<Command> readingCommands() {
    constexpr Option depth{"--depth", "M", "Of the readings; the one that the scene shows by default"};
    return {
        {"readings",
         "Check the probes' readings, and name those that need a visit",
         "tilth readings farm.xml --out checked.csv",
         SceneUse::Reads,
         {{"--out", "FILE.csv", "Write every reading with its flag"},
          {"--accept", "ID[,DEPTH[,FROM[,TO[,QUANTITY]]]]",
           "Trust these, whatever the checks say; may be repeated", true},
          {"--reject", "ID[,DEPTH[,FROM[,TO[,QUANTITY]]]]",
           "Leave these out of every estimate; may be repeated", true}},
         runReadings,
         nullptr,
         "--accept --reject"},
        {"thin",
         "Find the few probes that tell nearly what all do",
         "tilth thin farm.xml --count 6 --depth 0.3",
         SceneUse::Reads,
         {{"--count", "K", "How many to keep"},
          depth,
          {"--apply", "", "Remove the other sensors, and keep their readings"}},
         runThin,
         [](const Arguments& arguments) {
             return arguments.has("--count") ? Result<>() : fail("thin needs --count");
         },
         "--apply"},
        {"estimate", "Tell the mean of all probes, and each that is gone, from a few",
         "tilth estimate farm.xml --depth 0.3 --from july.csv", SceneUse::Reads,
         withTableOptions(withReadingOptions({{"--from", "FILE", "Readings of some of the sensors"},
                                              depth,
                                              {"--out", "FILE.csv", "Write the means and every probe"}})),
         runEstimate,
         [](const Arguments& arguments) {
             return arguments.has("--from") ? Result<>() : fail("estimate needs --from");
         }},
    };
}

} // namespace tilth
