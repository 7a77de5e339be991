#include "project/Logs.h"

#include "base/Text.h"
#include "project/Edits.h"
#include "sensors/Sensor.h"

#include <set>

namespace tilth {

const Node* logNodeOf(const Project& project, std::string_view sensor) {
    for (const Node* node : project.all(ProbeLog::kind()))
        if (node->as<ProbeLog>()->sensor == sensor)
            return node;
    return nullptr;
}

const Node* sensorNamed(const Project& project, std::string_view name) {
    for (const Node* node : project.named(name))
        if (node->as<Sensor>())
            return node;
    return nullptr;
}

Result<std::vector<ProbeLog>> logsOf(const Project& project) {
    std::vector<ProbeLog> logs = project.every<ProbeLog>();
    std::erase_if(logs, [](const ProbeLog& log) { return log.gauges().empty(); });
    std::set<std::string_view> seen;
    for (ProbeLog& log : logs) {
        if (!seen.insert(log.sensor).second)
            return fail("the sensor {} has two logs; remove one", log.sensor);
        if (const Node* node = sensorNamed(project, log.sensor))
            std::tie(log.east, log.north) = std::pair(node->as<Sensor>()->east, node->as<Sensor>()->north);
    }
    return logs;
}

void warnOfStrayLogs(const Project& project, Warnings& warnings) {
    std::vector<std::string> names;
    for (const ProbeLog& log : project.every<ProbeLog>())
        if (const Node* node = sensorNamed(project, log.sensor);
            node && glm::distance(node->as<Sensor>()->position(), {log.east, log.north}) > 25)
            names.push_back(log.sensor);
    if (!names.empty())
        warnings.push_back(fmt::format("these stand over 25 m from where their readings were taken, so "
                                       "rename them if they are new probes: {}",
                                       someOf(names)));
}

Result<Project> withRuling(const Project& project, std::string_view sensor, const Ruling& ruling) {
    const Node* node = logNodeOf(project, sensor);
    if (!node)
        return fail("there are no readings of a sensor called {}", sensor);
    ProbeLog log = *node->as<ProbeLog>();
    if (std::ranges::none_of(log.gauges(), [&](const auto& entry) {
            return ruling.gauge.value_or(entry.first).isLike(entry.first) &&
                   std::ranges::any_of(entry.second, [&](Sample sample) {
                       return ruling.from <= sample.date() && sample.date() <= ruling.to;
                   });
        }))
        return fail("{} has no readings at that depth on those days", sensor);
    log.rulings += (log.rulings.empty() ? "" : "; ") + ruling.text();
    return setSettings(project, node->id, log);
}

Result<Project> withoutSensors(Project project, const std::vector<std::string>& names) {
    TILTH_TRY(const std::vector<ProbeLog> logs, logsOf(project));
    for (const ProbeLog& log : logs)
        if (const Node* sensor = sensorNamed(project, log.sensor);
            sensor && std::ranges::count(names, log.sensor) > 0) {
            TILTH_TRY(project, removeNode(project, sensor->id));
            TILTH_TRY(project, setSettings(project, logNodeOf(project, log.sensor)->id, log));
        }
    return project;
}

} // namespace tilth
