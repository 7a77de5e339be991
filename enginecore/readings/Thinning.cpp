#include "readings/Thinning.h"

#include "base/Parallel.h"
#include "base/Random.h"
#include "base/Text.h"

#include <numeric>

namespace tilth {
namespace {

std::ptrdiff_t reporting(const std::vector<float>& row) {
    return std::ranges::count_if(row, [](float value) { return !std::isnan(value); });
}

/// Enough probes for their mean to stand for that of all.
bool canJudge(const std::vector<float>& row) {
    return reporting(row) > 1 && 3 * reporting(row) >= std::ssize(row);
}

std::vector<double> randomErrors(const DayTable& history, size_t most) {
    constexpr int draws = 101;
    std::vector errors(most, std::vector<double>(draws));
    parallelFor(draws, [&](int draw) {
        Random random(draw);
        ProbeGroup order = everyProbeOf(history);
        std::vector sums(most, glm::dvec2(0));
        for (size_t at = 0; at < most; ++at)
            std::swap(order[at], order[at + random.below(int(order.size() - at))]);
        for (const std::vector<float>& row : history.rows) {
            const double truth = canJudge(row) ? meanOfKnown(row) : NAN;
            glm::dvec2 drawn(0);
            for (size_t at = 0; at < most && !std::isnan(truth); ++at) {
                drawn += std::isnan(row[order[at]]) ? glm::dvec2(0) : glm::dvec2(row[order[at]], 1);
                sums[at] +=
                    drawn.y > 0 ? glm::dvec2(std::pow(drawn.x / drawn.y - truth, 2), 1) : glm::dvec2(0);
            }
        }
        for (size_t at = 0; at < most; ++at)
            errors[at][draw] = std::sqrt(sums[at].x / std::max(sums[at].y, 1.0));
    });
    std::vector<double> medians;
    for (std::vector<double>& all : errors) {
        std::ranges::sort(all);
        medians.push_back(all[draws / 2]);
    }
    return medians;
}

/// For each number of probes: the squared errors, the days on which the interval held, and all days.
std::vector<glm::dvec3> tryOnBlock(const DayTable& history, size_t first, size_t end, size_t most,
                                   const std::vector<ProbeGroup>& groups) {
    std::vector sums(most, glm::dvec3(0));
    std::vector<std::vector<float>> rest = history.rows;
    rest.erase(rest.begin() + std::ptrdiff_t(first), rest.begin() + std::ptrdiff_t(end));
    const FieldModel model = FieldModel::learn(rest);
    std::vector<int> candidates = candidatesIn(history);
    std::erase_if(candidates, [&](int probe) { return model.daysOf(probe) < FieldModel::leastDays / 2; });
    const std::vector<int> ranking = model.ranking(int(most), candidates, groups);
    for (size_t day = first; day < end; day += (end - first) / 120 + 1) {
        const std::vector<float>& row = history.rows[day];
        const double truth = meanOfKnown(row);
        std::vector<float> kept(row.size(), NAN);
        for (size_t at = 0; at < most && canJudge(row); ++at) {
            if (at < ranking.size())
                kept[ranking[at]] = row[ranking[at]];
            if (reporting(kept) == 0)
                continue;
            const Estimate mean = model.estimate(kept, {groups.back()})[0];
            sums[at] += glm::dvec3(std::pow(mean.value - truth, 2),
                                   mean.low - 1e-6 <= truth && truth <= mean.high + 1e-6, 1);
        }
    }
    return sums;
}

} // namespace

ProbeGroup everyProbeOf(const DayTable& table) {
    ProbeGroup all(table.probes.size());
    std::iota(all.begin(), all.end(), 0);
    return all;
}

Result<> checkHistory(const DayTable& history, Warnings& warnings) {
    constexpr size_t mostProbes = 1000;
    if (history.probes.size() < 2 || history.probes.size() > mostProbes)
        return fail("{} sound readings at that depth, and from 2 to {} are needed",
                    history.probes.size() == 1 ? "1 probe has"
                                               : counted(std::ssize(history.probes), "probe") + " have",
                    withThousands(mostProbes));
    const auto shared =
        std::ranges::count_if(history.rows, [](const std::vector<float>& row) { return reporting(row) > 1; });
    if (shared < FieldModel::leastDays)
        return fail("{}: the probes have sound readings together on {}, and at least {} are needed; a whole "
                    "year is best",
                    shared == 0 ? "no days in common" : "too little history", counted(shared, "day"),
                    FieldModel::leastDays);
    if (shared < 270)
        warnings.push_back(fmt::format(
            "there are only {} of history, so in other seasons the errors may be larger than is said",
            counted(shared, "day")));
    return {};
}

std::vector<int> candidatesIn(const DayTable& history) {
    std::vector<int> candidates = everyProbeOf(history);
    std::erase_if(candidates, [&](int probe) {
        return history.probes[probe]->isRemoved ||
               std::ranges::count_if(history.rows, [&](const std::vector<float>& row) {
                   return !std::isnan(row[probe]) && reporting(row) > 1;
               }) < FieldModel::leastDays;
    });
    return candidates;
}

Result<Thinning> thin(const DayTable& all, int most, std::vector<ProbeGroup> fields, const Job& job) {
    constexpr int blocks = 4;
    DayTable history = all;
    std::erase_if(history.rows, [](const std::vector<float>& row) { return reporting(row) < 2; });
    fields.push_back(everyProbeOf(history));
    Thinning thinning{FieldModel::learn(history.rows).ranking(most, candidatesIn(history), fields)};
    const size_t count = thinning.ranking.size();
    std::array<std::vector<glm::dvec3>, blocks> tried;
    TILTH_CHECK(parallelFor(blocks, job, [&](int block) {
        tried[block] = tryOnBlock(history, block * history.rows.size() / blocks,
                                  (block + 1) * history.rows.size() / blocks, count, fields);
    }));
    const std::vector<double> random = randomErrors(history, count);
    for (size_t at = 0; at < count; ++at) {
        glm::dvec3 sum(0);
        for (const std::vector<glm::dvec3>& block : tried)
            sum += block[at];
        thinning.curve.push_back({int(at) + 1, std::sqrt(sum.x / sum.z), random[at], sum.y / sum.z});
    }
    return thinning;
}

} // namespace tilth
