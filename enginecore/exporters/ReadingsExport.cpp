#include "exporters/ReadingsExport.h"

#include "io/Csv.h"
#include "project/Logs.h"

namespace tilth {

Result<> exportReadings(const Query& query, const ExportRequest& request, OutputSet& output, ExportReport&) {
    TILTH_CHECK(recordOf(query));
    TILTH_TRY(const std::vector<ProbeLog> logs, logsOf(query.project));
    std::string table = "id,date,depth_m,moisture (m3/m3),temperature (C),conductivity (dS/m),flag\n";
    for (const ProbeLog& log : logs) {
        TILTH_CHECK(query.job.proceed());
        std::map<Gauge, std::vector<Fault>> faults;
        checkLog(log, std::nullopt, &faults);
        const std::string id = csvText(log.sensor);
        for (const auto& [gauge, samples] : log.gauges()) {
            const bool hasTimes =
                std::ranges::any_of(samples, [](Sample sample) { return sample.time % Sample::perDay != 0; });
            const std::string_view commas = ",,";
            for (auto fault = faults[gauge].begin(); const Sample sample : samples) {
                const std::uint32_t second = sample.time % Sample::perDay;
                fmt::format_to(
                    std::back_inserter(table), "{},{}{},{},{}{}{},{}\n", id, formatDate(sample.date()),
                    hasTimes ? fmt::format(" {:02}:{:02}:{:02}", second / 3600, second / 60 % 60, second % 60)
                             : "",
                    gauge.depth(), commas.substr(0, size_t(gauge.quantity)), sample.value,
                    commas.substr(size_t(gauge.quantity)), nameOf(*fault++));
            }
        }
    }
    return output.add(request.file, table);
}

std::string estimatesAsCsv(const DepthHistory& history, const std::vector<EstimatedDay>& days) {
    std::string table = "date,kind,name,depth_m,moisture,low,high\n";
    for (const EstimatedDay& day : days) {
        const auto add = [&](std::string_view kind, std::string_view name, Estimate estimate) {
            table +=
                fmt::format("{},{},{},{},{:.4f},{:.4f},{:.4f}\n", formatDate(day.date), kind, csvText(name),
                            history.gauge.depth(), estimate.value, estimate.low, estimate.high);
        };
        add("mean", "", day.mean);
        for (size_t field = 0; field < day.fields.size(); ++field)
            add("field", history.fieldNames[field], day.fields[field]);
        for (size_t probe = 0; probe < day.probes.size(); ++probe)
            add(std::isnan(day.read[probe]) ? "estimated" : "read", history.table.probes[probe]->name,
                day.probes[probe]);
    }
    return table;
}

} // namespace tilth
