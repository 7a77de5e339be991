#include "evaluation/ReadingProducts.h"

#include "base/Text.h"
#include "project/Farm.h"
#include "project/Logs.h"
#include "project/SensorQueries.h"
#include "sensors/Field.h"

namespace tilth {
namespace {

Result<FarmRecord> buildRecord(const Build<FarmRecord>&, const std::vector<ProbeLog>& logs,
                               const std::vector<std::string>& standing) {
    return FarmRecord::of(logs, standing);
}

struct FieldsInput {
    std::vector<ProbedField> all;

    Hash hash() const {
        Hash hash;
        for (const ProbedField& field : all) {
            addToDigest(hash.add(field.name).add(Settings(field.crop).digest()), field.probes);
            for (const auto& [date, millimetres] : field.irrigated)
                hash.add(date.time_since_epoch().count()).add(millimetres);
        }
        return hash;
    }
};

Result<FittedSoils> buildSoils(const Build<FittedSoils>& build, const Derived<FarmRecord>& record,
                               const FieldsInput& fields, const std::vector<Weather>& weather) {
    FittedSoils fitted{record, fields.all, waterDaysOf(weather)};
    TILTH_TRY(fitted.soils, fitSoils(*record, fitted.fields, fitted.weather, build.job));
    return fitted;
}

} // namespace

Result<Derived<FarmRecord>> recordOf(const Query& query) {
    TILTH_TRY(const std::vector<ProbeLog> logs, logsOf(query.project));
    if (logs.empty())
        return fail("the scene has no readings; bring some with tilth import --readings");
    return query.derive({Hash().add("readings")}, buildRecord, logs, probesOf(query.project).names);
}

std::vector<ProbedField> probedFieldsOf(const Project& project, const FarmRecord& record) {
    const Farm farm(project);
    const Soil usual = project.onlyOrUsual<Soil>().resolved();
    std::vector<ProbedField> fields;
    for (const Farm::Plot& plot : farm.fields()) {
        const Field* field = plot.node ? plot.node->as<Field>() : nullptr;
        fields.push_back(field ? ProbedField{plot.name(), field->soilFrom(usual), *field->irrigations()}
                               : ProbedField{plot.name(), usual});
    }
    fields.push_back({"", usual});
    for (int probe = 0; probe < std::ssize(record.probes); ++probe) {
        const Farm::Plot* plot = farm.fieldAt(record.probes[probe].place);
        (plot ? fields[plot - farm.fields().data()] : fields.back()).probes.push_back(probe);
    }
    if (fields.back().probes.empty())
        fields.pop_back();
    return fields;
}

Result<Derived<FittedSoils>> soilsOf(const Query& query, const std::optional<Weather>& more) {
    TILTH_TRY(const auto record, recordOf(query));
    std::vector<Weather> weather = query.project.every<Weather>();
    if (more)
        weather.push_back(*more);
    return query.derive({Hash().add("fitted soils")}, buildSoils, record,
                        FieldsInput{probedFieldsOf(query.project, *record)}, weather);
}

Result<DepthHistory> DepthHistory::of(const Query& query, std::optional<double> depth, Warnings& warnings) {
    DepthHistory history;
    TILTH_TRY(history.record, recordOf(query));
    const FarmRecord& record = *history.record;
    const Gauge shown =
        record.gaugeNear(Quantity::Moisture, query.project.onlyOrUsual<Readings>().depth).value_or(Gauge{});
    TILTH_TRY(history.gauge, record.gaugeAt(Quantity::Moisture, depth.value_or(shown.depth())));
    history.table = record.table(history.gauge);
    TILTH_CHECK(checkHistory(history.table, warnings));
    warnOfStrayLogs(query.project, warnings);
    std::vector<std::string> unread = probesOf(query.project).names;
    std::erase_if(unread, [&](const std::string& name) {
        return std::ranges::count(history.table.probes, name, &CheckedProbe::name) > 0;
    });
    if (!unread.empty())
        warnings.push_back(fmt::format("these have no sound readings at {:g} m, and take no part: {}",
                                       history.gauge.depth(), someOf(unread)));
    for (const ProbedField& field : probedFieldsOf(query.project, record)) {
        ProbeGroup group = everyProbeOf(history.table);
        std::erase_if(group, [&](int column) {
            return !std::ranges::binary_search(field.probes,
                                               history.table.probes[column] - record.probes.data());
        });
        if (!group.empty() && !field.name.empty()) {
            history.fieldNames.push_back(field.name);
            history.fields.push_back(std::move(group));
        }
    }
    if (history.fields.size() == 1) {
        history.fieldNames.clear();
        history.fields.clear();
    }
    return history;
}

std::vector<std::string> DepthHistory::namesBesides(std::span<const int> kept) const {
    std::vector<std::string> names;
    for (const int column : everyProbeOf(table))
        if (!table.probes[column]->isRemoved && std::ranges::count(kept, column) == 0)
            names.push_back(table.probes[column]->name);
    return names;
}

Result<std::vector<EstimatedDay>> estimateFrom(const DepthHistory& history,
                                               const std::vector<ProbeLog>& others, Warnings& warnings) {
    const FarmRecord record = FarmRecord::of(others, {});
    TILTH_CHECK(record.gaugeAt(Quantity::Moisture, history.gauge.depth()));
    const DayTable given = record.table(history.gauge);
    std::vector<std::string> unknown;
    std::vector<size_t> columns;
    size_t flagged = 0;
    for (const CheckedProbe* probe : given.probes) {
        columns.push_back(std::ranges::find(history.table.probes, probe->name, &CheckedProbe::name) -
                          history.table.probes.begin());
        if (columns.back() == history.table.probes.size())
            unknown.push_back(probe->name);
    }
    for (const CheckedProbe& probe : record.probes)
        if (const CheckedSeries* series = probe.find(history.gauge))
            for (const Flag& flag : series->flags)
                flagged += flag.isOverruled ? 0 : flag.count;
    if (flagged > 0)
        warnings.push_back(fmt::format("{} of the file failed the checks, and took no part",
                                       counted(std::int64_t(flagged), "reading")));
    if (!unknown.empty())
        warnings.push_back(fmt::format(
            "the scene has no history of these at that depth, so they are not used: {}", someOf(unknown)));

    const FieldModel model = FieldModel::learn(history.table.rows);
    std::vector<ProbeGroup> groups = history.fields;
    for (const int column : everyProbeOf(history.table))
        groups.push_back({column});
    groups.push_back(everyProbeOf(history.table));
    std::vector<EstimatedDay> days;
    for (size_t day = 0; day < given.dates.size(); ++day) {
        std::vector<float> read(history.table.probes.size() + 1, NAN);
        for (size_t probe = 0; probe < columns.size(); ++probe)
            read[columns[probe]] = given.rows[day][probe];
        read.pop_back();
        if (std::isnan(meanOfKnown(read)))
            continue;
        const std::vector<Estimate> all = model.estimate(read, groups);
        const auto firstProbe = all.begin() + std::ssize(history.fields);
        days.push_back({given.dates[day],
                        std::move(read),
                        all.back(),
                        {all.begin(), firstProbe},
                        {firstProbe, all.end() - 1}});
    }
    if (days.empty())
        return fail("it has no sound reading at {:g} m of a probe whose history the scene holds",
                    history.gauge.depth());
    if (const auto gaps = (record.last - record.first).count() + 1 - std::ssize(days); gaps > 0)
        warnings.push_back(fmt::format("{} had no sound reading, and got no estimate", counted(gaps, "day")));
    return days;
}

} // namespace tilth
