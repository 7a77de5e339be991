#include "readings/FarmRecord.h"

#include "base/Parallel.h"

#include <fmt/ranges.h>
#include <ranges>
#include <set>

namespace tilth {

FarmRecord FarmRecord::of(const std::vector<ProbeLog>& logs, const std::vector<std::string>& standing) {
    FarmRecord record{std::vector<CheckedProbe>(logs.size()), 0, Date::max(), Date::min()};
    for (const ProbeLog& log : logs)
        for (const auto& [gauge, samples] : log.gauges()) {
            record.count += samples.size();
            record.first = std::min(record.first, samples.front().date());
            record.last = std::max(record.last, samples.back().date());
        }
    parallelFor(int(logs.size()), [&](int index) {
        const ProbeLog& log = logs[index];
        const bool isRemoved = std::ranges::count(standing, log.sensor) == 0;
        record.probes[index] = {log.sensor,
                                {log.east, log.north},
                                isRemoved,
                                checkLog(log, isRemoved ? std::nullopt : std::optional(record.last))};
    });
    return record;
}

std::vector<Gauge> FarmRecord::gauges(Quantity quantity) const {
    std::set<Gauge> distinct;
    for (const CheckedProbe& probe : probes)
        for (const CheckedSeries& series : probe.series)
            if (series.gauge.quantity == quantity)
                distinct.insert(series.gauge);
    std::vector<Gauge> all;
    for (const Gauge gauge : distinct)
        if (all.empty() || !all.back().isLike(gauge))
            all.push_back(gauge);
    return all;
}

std::optional<Gauge> FarmRecord::gaugeNear(Quantity quantity, double depth) const {
    const std::vector<Gauge> all = gauges(quantity);
    return all.empty() ? std::nullopt : std::optional(std::ranges::min(all, {}, [&](Gauge gauge) {
        return std::abs(gauge.depth() - depth);
    }));
}

Result<Gauge> FarmRecord::gaugeAt(Quantity quantity, double depth) const {
    const auto nearest = gaugeNear(quantity, depth);
    if (!nearest)
        return fail("there are no readings of {}", nameOf(quantity));
    if (std::abs(nearest->depth() - depth) > 0.0101)
        return fail("nobody measured {} at {:g} m; there are readings at {} m", nameOf(quantity), depth,
                    fmt::join(gauges(quantity) | std::views::transform(&Gauge::depth), ", "));
    return *nearest;
}

DayTable FarmRecord::table(Gauge gauge) const {
    DayTable table;
    std::vector<const CheckedSeries*> columns;
    for (const CheckedProbe& probe : probes)
        if (const CheckedSeries* series = probe.find(gauge);
            series && !std::isnan(meanOfKnown(series->daily))) {
            table.probes.push_back(&probe);
            columns.push_back(series);
        }
    std::vector<float> row(columns.size());
    for (Date date = first; date <= last; ++date) {
        std::ranges::transform(columns, row.begin(),
                               [&](const CheckedSeries* series) { return series->on(date); });
        if (!std::isnan(meanOfKnown(row))) {
            table.dates.push_back(date);
            table.rows.push_back(row);
        }
    }
    return table;
}

std::vector<float> FarmRecord::meansFrom(Date from, Gauge gauge, const std::vector<int>& among) const {
    constexpr std::chrono::days longestGap(14);
    std::vector<const CheckedSeries*> all;
    for (const int probe : among)
        if (const CheckedSeries* series = probes[probe].find(gauge))
            all.push_back(series);
    std::vector<float> carried(all.size(), NAN);
    std::vector<float> changes(all.size());
    std::vector<Date> seen(all.size());
    std::vector<float> means;
    for (Date date = from - longestGap; date <= last; ++date) {
        for (size_t index = 0; index < all.size(); ++index)
            changes[index] = all[index]->on(date) - carried[index];
        const double change = meanOfKnown(changes);
        bool isRead = false;
        for (size_t index = 0; index < all.size(); ++index)
            if (const float read = all[index]->on(date); !std::isnan(read))
                std::tie(carried[index], seen[index], isRead) = std::tuple(read, date, true);
            else
                carried[index] += date - seen[index] > longestGap ? NAN
                                  : std::isnan(change)            ? 0
                                                                  : float(change);
        if (date >= from)
            means.push_back(isRead ? float(meanOfKnown(carried)) : NAN);
    }
    return means;
}

std::vector<Visit> FarmRecord::visits() const {
    std::vector<Visit> all;
    for (const CheckedProbe& probe : probes) {
        std::map<Fault, Visit, std::greater<>> byFault;
        for (const CheckedSeries& series : probe.series) {
            int spikes = 0;
            for (const Flag& flag : series.flags) {
                if (probe.isRemoved || flag.isOverruled || flag.to <= last - std::chrono::days(7))
                    continue;
                if (flag.fault == Fault::Spiking
                        ? ++spikes != 3
                        : !flag.goesOn || flag.fault == Fault::Frozen || flag.fault == Fault::Rejected)
                    continue;
                std::vector<double>& depths =
                    byFault.try_emplace(flag.fault, Visit{&probe, flag.fault, flag.from, {}, flag.detail})
                        .first->second.depths;
                if (std::ranges::count(depths, series.gauge.depth()) == 0)
                    depths.push_back(series.gauge.depth());
            }
        }
        std::ranges::copy(byFault | std::views::values, std::back_inserter(all));
    }
    return all;
}

size_t FarmRecord::bytes() const {
    size_t sum = 0;
    for (const CheckedProbe& probe : probes)
        for (const CheckedSeries& series : probe.series)
            sum += series.daily.size() * sizeof(float) + series.flags.size() * 2 * sizeof(Flag);
    return sum;
}

double meanOfKnown(std::span<const float> values) {
    glm::dvec2 sum(0);
    for (const float value : values)
        sum += std::isnan(value) ? glm::dvec2(0) : glm::dvec2(value, 1);
    return sum.y > 0 ? sum.x / sum.y : NAN;
}

} // namespace tilth
