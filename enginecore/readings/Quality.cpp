#include "readings/Quality.h"

#include "base/Text.h"

#include <ranges>
#include <set>

namespace tilth {
namespace {

using SampleSpan = std::span<const Sample>;

struct QualityLimits {
    Range possible;
    double leastSpike;
};

QualityLimits limitsOf(Quantity quantity) {
    // A moisture of exactly 0 is what a broken cable gives.
    constexpr std::array<QualityLimits, 3> limits{{{{1e-9, 0.6 + 1e-7}, 0.03}, {{-40, 60}, 8}, {{0, 50}, 1}}};
    return limits[size_t(quantity)];
}

double daysBetween(Sample early, Sample late) {
    return double(late.time - early.time) / Sample::perDay;
}

/// The median, in days.
double usualInterval(SampleSpan samples) {
    std::vector<double> steps;
    for (size_t at = 1; at < samples.size(); at += samples.size() / 500 + 1)
        steps.push_back(daysBetween(samples[at - 1], samples[at]));
    std::ranges::sort(steps);
    return steps.empty() ? 1 : steps[(steps.size() - 1) / 2];
}

/// One or two readings that stand far out on one side, after which the series goes on where it was. Rain does
/// not come back so fast.
void findSpikes(SampleSpan samples, double least, double interval, std::vector<Fault>& faults) {
    std::vector<size_t> sound;
    for (size_t at = 0; at < samples.size(); ++at)
        if (faults[at] == Fault::None)
            sound.push_back(at);
    const auto value = [&](size_t index) { return double(samples[sound[index]].value); };
    // Beside a gap only the near side can tell, and a last rise may be rain.
    const auto isGapBefore = [&](size_t index) {
        return index == 0 ||
               daysBetween(samples[sound[index - 1]], samples[sound[index]]) > std::max(3.0, 3 * interval);
    };
    for (size_t index = 0; index < sound.size(); ++index) {
        const bool opens = isGapBefore(index) && index + 2 < sound.size() && !isGapBefore(index + 1) &&
                           !isGapBefore(index + 2);
        const bool closes = index > 1 && index + 1 < sound.size() && isGapBefore(index + 1) &&
                            !isGapBefore(index) && !isGapBefore(index - 1) && value(index) < value(index - 1);
        if (const size_t near = opens ? index + 1 : index - 1;
            (opens || closes) &&
            std::abs(value(index) - value(near)) >=
                std::max(1.5 * least, 5 * std::abs(value(near) - value(2 * near - index))))
            faults[sound[index]] = Fault::Spiking;
    }
    for (size_t index = 1; index + 1 < sound.size(); ++index)
        for (size_t width = 1;
             width <= 2 && index + width < sound.size() && faults[sound[index - 1]] == Fault::None; ++width) {
            const auto [low, high] = std::minmax({value(index - 1), value(index + width)});
            const auto [lowest, highest] = std::minmax({value(index), value(index + width - 1)});
            const double beyond = std::max(lowest - high, low - highest);
            const bool isLikeRain = lowest > high && value(index + width) > value(index - 1);
            if (beyond >= least && high - low < beyond * (width == 2 ? 0.2 : isLikeRain ? 0.6 : 2))
                faults[sound[index]] = faults[sound[index + width - 1]] = Fault::Spiking;
        }
}

/// Deep soil does stand still for weeks, so there a still probe must show that it missed something: by a jump
/// into or out of the run, or by having been lively until it stopped for good.
bool missedAChange(SampleSpan samples, size_t first, size_t end) {
    const auto stepAt = [&](size_t at) {
        return at == 0 || at >= samples.size() ? 0.0 : double(samples[at].value) - samples[at - 1].value;
    };
    double resolution = INFINITY;
    for (size_t away = 0; away < 30; ++away)
        for (const double step : {stepAt(first - std::min(away + 1, first)), stepAt(end + 1 + away)})
            resolution = step == 0 ? resolution : std::min(resolution, std::abs(step));
    if (first == 0 && end == samples.size())
        return true;
    if (first > 0 && daysBetween(samples[first - 1], samples[first]) <= 3 &&
        std::abs(stepAt(first)) > 9.5 * std::max(resolution, std::abs(stepAt(first - 1))))
        return true;
    if (end == samples.size() || daysBetween(samples[end - 1], samples[end]) > 3)
        return std::ranges::count_if(std::views::iota(first - std::min<size_t>(first, 6), first + 1),
                                     [&](size_t at) { return stepAt(at) != 0; }) > 5;
    // A wetting front goes on rising, and a flicker comes back.
    const double jump = stepAt(end);
    const SampleSpan next = samples.subspan(end, std::min<size_t>(3, samples.size() - end));
    return std::abs(jump) > 1.5 * resolution &&
           std::ranges::count(next, samples[first].value, &Sample::value) == 0 &&
           (jump < 0 || jump > 2 * std::max(std::abs(stepAt(end + 1)), std::abs(stepAt(end + 2))));
}

void findStuck(SampleSpan samples, Gauge gauge, double interval, std::vector<Fault>& faults) {
    constexpr double leastDays = 14;
    const bool mayStandStill = gauge.depth() > 0.45 || gauge.quantity != Quantity::Moisture;
    for (size_t first = 0, end = 0; first < samples.size(); first = end) {
        double days = std::min(interval, 1.0); // Without the gaps.
        for (++end; end < samples.size() && samples[end].value == samples[first].value; ++end)
            days += std::min(daysBetween(samples[end - 1], samples[end]), std::max(interval, 1.0));
        const bool isLong = end - first >= 7 && days > leastDays - 0.01;
        // Freezing soil holds its temperature.
        const bool isThawing =
            gauge.quantity == Quantity::Temperature && std::abs(samples[first].value) < 0.5;
        if (isLong && !isThawing && (!mayStandStill || missedAChange(samples, first, end)))
            for (size_t at = first; at < end; ++at)
                faults[at] = std::max(faults[at], Fault::Stuck);
    }
}

std::string detailOf(Fault fault, SampleSpan samples) {
    switch (fault) {
    case Fault::Frozen:
        return "the soil was below 0 °C, and ice reads as dry";
    case Fault::Spiking:
        return fmt::format("it jumped to {:g} and straight back", samples[0].value);
    case Fault::Stuck:
        return fmt::format("it read {:g} for {}", samples[0].value,
                           counted((samples.back().date() - samples[0].date()).count() + 1, "day"));
    case Fault::Impossible:
        return fmt::format("it read {:g}", samples[0].value);
    default:
        return "you rejected them";
    }
}

std::vector<Flag> silencesIn(SampleSpan samples, double interval, std::optional<Date> latest) {
    std::vector<Flag> flags;
    for (size_t at = 0; at < samples.size(); ++at) {
        const bool isLast = at + 1 == samples.size();
        const Date from = samples[at].date() + std::chrono::days(1);
        const Date to = isLast ? latest.value_or(from) : samples[at + 1].date() - std::chrono::days(1);
        if (const auto days = (to - from).count() + 1; double(days) >= std::max(3.0, 3 * interval))
            flags.push_back(
                {Fault::Silent, from, to, 0, "nothing came for " + counted(days, "day"), false, isLast});
    }
    return flags;
}

/// Applies the rulings, and gathers the faults into flags and the rest into days.
CheckedSeries summaryOf(Gauge gauge, SampleSpan samples, std::vector<Fault>& faults,
                        const std::vector<Ruling>& rulings) {
    const auto stateAt = [&](size_t at) {
        for (const Ruling& ruling : rulings | std::views::reverse)
            if (ruling.gauge.value_or(gauge).isLike(gauge) && ruling.from <= samples[at].date() &&
                samples[at].date() <= ruling.to)
                return ruling.accepts ? std::pair(faults[at], true) : std::pair(Fault::Rejected, false);
        return std::pair(faults[at], false);
    };
    CheckedSeries series{gauge, samples.size(), {}, samples[0].date()};
    std::vector<glm::dvec2> sums((samples.back().date() - series.first).count() + 1, glm::dvec2(0));
    for (size_t first = 0, end = 0; first < samples.size(); first = end) {
        const auto [fault, isAccepted] = stateAt(first);
        while (end < samples.size() && stateAt(end) == std::pair(fault, isAccepted))
            ++end;
        const SampleSpan run = samples.subspan(first, end - first);
        std::ranges::fill(std::span(faults).subspan(first, run.size()), isAccepted ? Fault::None : fault);
        if (fault != Fault::None)
            series.flags.push_back({fault, run[0].date(), run.back().date(), run.size(), detailOf(fault, run),
                                    isAccepted, end == samples.size()});
        for (const Sample sample : fault == Fault::None || isAccepted ? run : SampleSpan())
            sums[(sample.date() - series.first).count()] += glm::dvec2(sample.value, 1);
    }
    for (const glm::dvec2 sum : sums)
        series.daily.push_back(sum.y > 0 ? float(sum.x / sum.y) : NAN);
    return series;
}

} // namespace

std::string_view nameOf(Fault fault) {
    constexpr std::array names{"", "frozen", "spiking", "stuck", "impossible", "rejected", "silent"};
    return names[size_t(fault)];
}

const CheckedSeries* CheckedProbe::find(Gauge gauge) const {
    auto found = std::ranges::find(series, gauge, &CheckedSeries::gauge);
    if (found == series.end())
        found =
            std::ranges::find_if(series, [&](const CheckedSeries& each) { return each.gauge.isLike(gauge); });
    return found == series.end() ? nullptr : &*found;
}

std::vector<CheckedSeries> checkLog(const ProbeLog& log, std::optional<Date> latest,
                                    std::map<Gauge, std::vector<Fault>>* outcomes) {
    const Gauges gauges = log.gauges();
    const std::vector<Ruling> rulings = log.allRulings();
    std::map<int, std::set<Date>> frosts; // By depth.
    std::vector<CheckedSeries> all;
    // Backwards, so that the temperatures come before the moisture that they judge.
    for (const auto& [gauge, samples] : gauges | std::views::reverse) {
        const QualityLimits limits = limitsOf(gauge.quantity);
        std::vector<Fault> faults(samples.size());
        for (size_t at = 0; at < samples.size(); ++at)
            faults[at] = limits.possible.contains(samples[at].value) ? Fault::None : Fault::Impossible;
        const double interval = usualInterval(samples);
        findSpikes(samples, limits.leastSpike, interval, faults);
        findStuck(samples, gauge, interval, faults);
        for (const auto& [millimetres, dates] : frosts)
            if (gauge.quantity == Quantity::Moisture && std::abs(millimetres - gauge.millimetres) <= 50)
                for (size_t at = 0; at < samples.size(); ++at)
                    faults[at] = std::max(faults[at],
                                          dates.contains(samples[at].date()) ? Fault::Frozen : Fault::None);

        CheckedSeries series = summaryOf(gauge, samples, faults, rulings);
        for (size_t at = 0; gauge.quantity == Quantity::Temperature && at < samples.size(); ++at)
            if (samples[at].value < 0 && faults[at] == Fault::None)
                frosts[gauge.millimetres].insert(samples[at].date());
        std::ranges::copy(silencesIn(samples, interval, latest), std::back_inserter(series.flags));
        std::ranges::stable_sort(series.flags, {}, &Flag::from);
        all.insert(all.begin(), std::move(series));
        if (outcomes)
            (*outcomes)[gauge] = std::move(faults);
    }
    return all;
}

} // namespace tilth
