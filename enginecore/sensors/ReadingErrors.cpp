#include "sensors/ReadingErrors.h"

#include "base/Parallel.h"
#include "base/Text.h"
#include "geo/Rasterise.h"

#include <map>
#include <numeric>
#include <ranges>
#include <set>
#include <tuple>

namespace tilth {

namespace {

std::vector<size_t> judgedDays(const Season& season) {
    constexpr size_t most = 24;
    std::vector<size_t> days;
    for (size_t day = 0; day < season.days.size(); day += season.days.size() / most + 1)
        days.push_back(day);
    return days;
}

double meanOf(const std::vector<double>& values) {
    return std::accumulate(values.begin(), values.end(), 0.0) / double(values.size());
}

/// From three sums of squares, and their count.
RebuildErrors rootMeans(glm::dvec4 sums) {
    const glm::dvec3 roots = glm::sqrt(glm::dvec3(sums) / std::max(sums.w, 1.0));
    return {roots.x, roots.y, roots.z};
}

glm::dvec4 squaredErrors(glm::dvec3 guesses, double truth) {
    return {(guesses - truth) * (guesses - truth), 1};
}

} // namespace

Hash Probes::hash() const {
    Hash hash;
    for (size_t index = 0; index < sites.size(); ++index)
        hash.add(names[index]).add(sites[index].x).add(sites[index].y);
    return hash;
}

std::vector<double> Probes::moistureOn(const Season& season, size_t day) const {
    std::vector<double> values(sites.size());
    for (size_t index = 0; index < values.size(); ++index)
        values[index] = season.reading(day, names[index], sites[index]).moisture;
    return values;
}

Interpolator Probes::kriging(const Season& season) const {
    std::vector<std::vector<double>> samples;
    for (const size_t day : judgedDays(season))
        samples.push_back(moistureOn(season, day));
    return Interpolator::krigingFor(sites, samples);
}

RebuildErrors judgeLayout(const Season& season, const Probes& probes, const RegionIndex& field) {
    constexpr int side = 64;
    const Interpolator kriging = probes.kriging(season);
    std::vector<std::tuple<size_t, std::vector<double>, double>> days;
    for (const size_t day : judgedDays(season)) {
        const std::vector<double> values = probes.moistureOn(season, day);
        days.emplace_back(day, values, meanOf(values));
    }
    std::vector sums(side, glm::dvec4(0));
    parallelFor(side, [&](int row) {
        for (int column = 0; column < side; ++column)
            if (const Point place = PixelFrame{field.extent(), side, side}.centreOf(column, row);
                field.contains(place)) {
                const Blend near = Interpolator{}.at(place, probes.sites);
                const Blend kriged = kriging.at(place, probes.sites);
                for (const auto& [day, values, mean] : days)
                    sums[row] += squaredErrors({near.of(values), kriged.of(values), mean},
                                               season.truthAt(day, place).moisture);
            }
    });
    return rootMeans(std::accumulate(sums.begin(), sums.end(), glm::dvec4(0)));
}

std::vector<Measurement> dailyMeans(const Season& season, const Probes& probes,
                                    const std::vector<Measurement>& rows, Warnings& warnings) {
    const std::set<std::string_view> known(probes.names.begin(), probes.names.end());
    std::set<std::string_view> strangers;
    std::int64_t ofStrangers = 0;
    std::int64_t outside = 0;
    std::int64_t blank = 0;
    std::int64_t repeated = 0;
    struct Sums {
        glm::dvec2 values{};
        glm::dvec2 counts{};
    };
    std::map<std::pair<Date, std::string_view>, Sums> byDay;
    for (const Measurement& row : rows) {
        const glm::dvec2 values(row.moisture, row.temperature);
        if (!known.contains(row.sensor)) {
            strangers.insert(row.sensor);
            ++ofStrangers;
        } else if (size_t((row.date - season.start).count()) >= season.days.size()) {
            ++outside;
        } else if (glm::all(glm::isnan(values))) {
            ++blank;
        } else {
            Sums& sums = byDay[{row.date, row.sensor}];
            const glm::dvec2 counts(glm::not_(glm::isnan(values)));
            repeated += glm::dot(counts, sums.counts) > 0;
            sums = {sums.values + glm::mix(values, glm::dvec2(0), glm::isnan(values)), sums.counts + counts};
        }
    }
    if (ofStrangers > 0)
        warnings.push_back(fmt::format("{} left out, of sensors that the scene does not have: {}",
                                       counted(ofStrangers, "row"),
                                       someOf({strangers.begin(), strangers.end()}, 30)));
    if (outside > 0)
        warnings.push_back(fmt::format("{} left out, for lying outside the weather's days, {} to {}",
                                       counted(outside, "row"), formatDate(season.start),
                                       formatDate(season.dateOf(season.days.size() - 1))));
    if (blank > 0)
        warnings.push_back(fmt::format("{} left out, for being blank", counted(blank, "row")));
    if (repeated > 0)
        warnings.push_back(
            fmt::format("{} averaged with others of the same sensor and day, whatever their hour or depth",
                        counted(repeated, "row")));

    std::vector<Measurement> means;
    means.reserve(byDay.size());
    for (const auto& [key, sums] : byDay)
        means.push_back({std::string(key.second), key.first, sums.values.x / sums.counts.x,
                         sums.values.y / sums.counts.y});
    return means;
}

Fit fitTo(const Season& season, const Probes& probes, const std::vector<Measurement>& measured,
          bool ofTemperature) {
    std::map<std::string_view, Point> placeOf;
    for (size_t index = 0; index < probes.sites.size(); ++index)
        placeOf[probes.names[index]] = probes.sites[index];
    std::map<size_t, std::pair<Sites, std::vector<double>>> byDay;
    std::vector<double> all;
    Fit fit;
    for (const Measurement& one : measured) {
        const double value = ofTemperature ? one.temperature : one.moisture;
        const auto day = size_t((one.date - season.start).count());
        if (std::isnan(value))
            continue;
        const Season::Reading truth = season.truthAt(day, placeOf[one.sensor]);
        const double miss = (ofTemperature ? truth.temperature : truth.moisture) - value;
        fit.bias += miss;
        fit.error += miss * miss;
        all.push_back(value);
        byDay[day].first.push_back(placeOf[one.sensor]);
        byDay[day].second.push_back(value);
    }
    if (all.empty())
        return fit;
    const auto count = double(all.size());
    fit = {all.size(), fit.bias / count, std::sqrt(fit.error / count),
           std::sqrt(std::max(std::inner_product(all.begin(), all.end(), all.begin(), 0.0) / count -
                                  std::pow(meanOf(all), 2),
                              0.0))};

    const auto& fullest = std::ranges::max_element(byDay, {}, [](const auto& entry) {
                              return entry.second.first.size();
                          })->second;
    const Interpolator kriging = Interpolator::krigingFor(fullest.first, {fullest.second});
    glm::dvec4 sums(0);
    for (const auto& [sites, values] : byDay | std::views::values)
        for (int site = 0; sites.size() > 1 && site < std::ssize(sites); ++site)
            sums += squaredErrors(
                {Interpolator{}.at(sites[site], sites, site).of(values),
                 kriging.at(sites[site], sites, site).of(values),
                 (meanOf(values) * double(sites.size()) - values[site]) / double(sites.size() - 1)},
                values[site]);
    fit.leaveOneOut =
        sums.w > 0 ? rootMeans(sums) : RebuildErrors{NAN, NAN, NAN}; // A lone sensor has no others.
    return fit;
}

} // namespace tilth
