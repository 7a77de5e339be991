#include "readings/DayMap.h"

namespace tilth {

std::optional<DayMap> DayMap::of(const DayTable& table, Date date) {
    const auto day = std::ranges::find(table.dates, date);
    if (day == table.dates.end())
        return std::nullopt;
    const std::vector<float>& row = table.rows[day - table.dates.begin()];
    DayMap map;
    for (size_t probe = 0; probe < row.size(); ++probe)
        if (!std::isnan(row[probe])) {
            map.sites_.push_back(table.probes[probe]->place);
            map.values_.push_back(row[probe]);
        }
    const auto count = double(map.sites_.size());
    if (count < 3)
        return std::nullopt;
    map.mean_ = meanOfKnown(row);
    map.kriging_ = Interpolator::krigingFor(map.sites_, {map.values_});
    glm::dvec3 sums(0); // Of guess², guess x truth and truth², as departures from the others' mean.
    for (int site = 0; site < std::ssize(map.sites_); ++site) {
        const Blend blend = map.kriging_.at(map.sites_[site], map.sites_, site);
        const double others = (count * map.mean_ - map.values_[site]) / (count - 1);
        const double guess = blend.of(map.values_) - others;
        const double truth = map.values_[site] - others;
        sums += glm::dvec3(guess * guess, guess * truth, truth * truth);
        map.usualVariance_ += map.varianceOf(blend, map.sites_[site]) / count;
    }
    map.trust_ = std::clamp(sums.y / std::max(sums.x, 1e-12), 0.0, 1.0);
    // Two less, for the variogram and the trust that were chosen on the same probes.
    map.error_ = std::sqrt(
        std::max(sums.z - 2 * map.trust_ * sums.y + map.trust_ * map.trust_ * sums.x, 0.0) / (count - 2));
    return map;
}

double DayMap::varianceOf(const Blend& blend, Point place) const {
    const auto covariance = [&](Point one, Point other) {
        return (1 - kriging_.nugget) * std::exp(-glm::distance(one, other) / kriging_.range);
    };
    double variance = 1;
    for (const auto& [site, weight] : blend.weights) {
        variance -= 2 * weight * covariance(sites_[site], place);
        for (const auto& [other, its] : blend.weights)
            variance += weight * its * (site == other ? 1 : covariance(sites_[site], sites_[other]));
    }
    return std::max(variance, 0.0);
}

DayMap::Guess DayMap::at(Point place) const {
    const Blend blend = kriging_.at(place, sites_);
    // Nothing was measured at less than the probes' spacing, so being near one earns little.
    const double share = std::max(std::lerp(1.0, varianceOf(blend, place) / usualVariance_, trust_), 0.6);
    return {std::lerp(mean_, blend.of(values_), trust_), usualReach() * std::sqrt(share)};
}

} // namespace tilth
