#include "importers/ReadingsImport.h"

#include "base/Text.h"
#include "project/Edits.h"
#include "project/Logs.h"
#include "project/Names.h"
#include "sensors/Sensor.h"

namespace tilth {
namespace {

/// The sensors, and then the probes that were removed.
std::vector<KnownProbe> knownProbesOf(const Project& project) {
    const std::string usual = project.onlyOrUsual<Handover>().depths;
    std::vector<KnownProbe> known;
    for (const Node* node : project.all(Sensor::kind()))
        known.push_back(
            {node->name,
             *parseDepths(node->as<Sensor>()->depths.empty() ? usual : node->as<Sensor>()->depths)});
    for (const ProbeLog& log : project.every<ProbeLog>())
        if (!sensorNamed(project, log.sensor))
            known.push_back({log.sensor, *parseDepths(usual)});
    return known;
}

/// The logs that gain something, on top of the project's own or by themselves.
Result<std::vector<ProbeLog>> grownLogs(const Project& project, bool keepsOld, const Path& file,
                                        const TableOptions& tables, Merged& tally, const Job& job,
                                        Warnings& warnings) {
    const std::vector<KnownProbe> known = knownProbesOf(project);
    if (known.empty())
        return fail(
            "{}: the scene has no sensors for these readings; bring their places first, with --sensors",
            file.string());
    TILTH_TRY(ProbeSamples read, readProbeTable(file, known, tables, job, warnings));
    std::vector<ProbeLog> logs;
    std::string firstContrary;
    const size_t contraryBefore = tally.contrary;
    for (size_t probe = 0; probe < known.size(); ++probe) {
        const Node* node = logNodeOf(project, known[probe].name);
        ProbeLog log = node ? *node->as<ProbeLog>() : ProbeLog{known[probe].name};
        Gauges gauges = keepsOld ? log.gauges() : Gauges();
        Merged own;
        for (auto& [gauge, samples] : read[probe]) {
            const auto like = std::ranges::find_if(
                gauges, [&, wanted = gauge](const auto& entry) { return entry.first.isLike(wanted); });
            std::span<const Sample>& held = like == gauges.end() ? gauges[gauge] : like->second;
            samples = merge(held, std::move(samples), own);
            held = samples;
        }
        if (own.contrary > 0 && firstContrary.empty())
            firstContrary = fmt::format("{:g} of {} on {}", own.firstContrary.value, log.sensor,
                                        formatDate(own.firstContrary.date()));
        tally = {tally.added + own.added, tally.known + own.known, tally.contrary + own.contrary};
        if (own.added > 0) {
            log.data = ProbeLog::dataOf(gauges);
            logs.push_back(std::move(log));
        }
        read[probe].clear();
    }
    if (!firstContrary.empty())
        warnings.push_back(fmt::format(
            "{}: {} left out, for differing from an earlier one of the same sensor, depth and time; the "
            "first is {}",
            file.string(), counted(std::int64_t(tally.contrary - contraryBefore), "value"), firstContrary));
    return logs;
}

} // namespace

Result<std::vector<double>> parseDepths(std::string_view text) {
    std::vector<double> depths;
    for (const std::string_view word : words(text, ", \t\r\n"))
        if (!Range{0, 5}.contains(depths.emplace_back(parseNumber(word).value_or(-1))))
            return fail("'{:.40}' is no depth from 0 to 5 m; write them like 0.3,0.6", word);
    return depths;
}

Result<Project> importReadings(Project project, const Path& file, const TableOptions& tables, Merged& tally,
                               const Job& job, Warnings& warnings) {
    warnOfStrayLogs(project, warnings);
    TILTH_TRY(std::vector<ProbeLog> logs, grownLogs(project, true, file, tables, tally, job, warnings));
    for (ProbeLog& log : logs) {
        if (const Node* node = sensorNamed(project, log.sensor)) {
            Sensor sensor = *node->as<Sensor>();
            sensor.locked = true;
            std::tie(log.east, log.north) = std::pair(sensor.east, sensor.north);
            TILTH_TRY(project, setSettings(project, node->id, sensor));
        }
        const Node* old = logNodeOf(project, log.sensor);
        TILTH_TRY(project, old ? setSettings(project, old->id, log)
                               : addNode(project, {freeName(project, log.sensor + " log"), log}));
    }
    return project;
}

Result<std::vector<ProbeLog>> readLogs(const Project& project, const Path& file, const TableOptions& tables,
                                       const Job& job, Warnings& warnings) {
    Merged tally;
    return grownLogs(project, false, file, tables, tally, job, warnings);
}

} // namespace tilth
