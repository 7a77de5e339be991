#include "sensors/FewProbes.h"

#include "base/Random.h"
#include "base/Text.h"

#include <numeric>
#include <ranges>

namespace tilth {

namespace {

double distanceToNearest(Point place, const Sites& sites) {
    double nearest = INFINITY;
    for (const Point site : sites)
        nearest = std::min(nearest, glm::distance(place, site));
    return nearest;
}

/// Where in one zone a sensor may stand, and how well each such place speaks for it.
class ZonePlaces {
public:
    ZonePlaces(const FieldSamples& samples, const RegionIndex& zone, const RegionIndex& allowed)
        : area_(zone.area()) {
        std::vector<double> mean(samples.values.columns());
        for (int sample = 0; sample < samples.size(); ++sample)
            for (size_t column = 0; column < mean.size(); ++column)
                mean[column] += samples.values(int(column), sample) / samples.size();
        for (int sample = 0; sample < samples.size(); ++sample)
            if (const Point place = roundedToMicrometres(samples.placeOf(sample)); allowed.contains(place))
                spots_.push_back({place, glm::distance(place, zone.nearestOnBoundary(place)),
                                  samples.squaredDistance(sample, mean)});
    }

    struct Spot {
        Point place;
        double depth; ///< From the zone's edge.
        double oddness;
    };

    /// For one of `count` in this zone. Nothing if there is no room.
    std::optional<Spot> best(const Sites& taken, double spacing, int count) const {
        for (const double apart : {std::max(spacing, 0.5 * std::sqrt(area_ / count)), spacing}) {
            std::vector<Spot> free;
            std::ranges::copy_if(spots_, std::back_inserter(free), [&](const Spot& spot) {
                return distanceToNearest(spot.place, taken) > apart;
            });
            if (free.empty())
                continue;
            const double deepest = std::ranges::max(free, {}, &Spot::depth).depth;
            return std::ranges::min(free, {}, [&](const Spot& spot) {
                return std::tuple(spot.depth < deepest / 2, spot.oddness, -spot.depth);
            });
        }
        return std::nullopt;
    }

private:
    double area_;
    std::vector<Spot> spots_;
};

/// How far some samples are from a Latin hypercube of them all.
class HypercubeCost {
public:
    explicit HypercubeCost(const FieldSamples& samples)
        : samples_(samples), ranks_(samples.values.columns(), samples.size()) {
        std::vector<int> all(samples.size());
        std::iota(all.begin(), all.end(), 0);
        for (int column = 0; column < ranks_.columns(); ++column) {
            const auto value = [&](int sample) { return samples.values(column, sample); };
            std::ranges::stable_sort(all, {}, value);
            for (int rank = 0; rank < samples.size(); ++rank)
                ranks_(column, all[rank]) = (rank + 0.5) / samples.size();
            if (!samples.isClass[column] && value(all.front()) < value(all.back()))
                measured_.push_back(column);
        }
        whole_ = momentsOf(all);
    }

    double of(const std::vector<int>& chosen) const {
        const auto count = double(chosen.size());
        double cost = 0;
        std::vector<double> ranks(chosen.size());
        for (const int column : measured_) {
            std::ranges::transform(chosen, ranks.begin(),
                                   [&](int sample) { return count * ranks_(column, sample); });
            std::ranges::sort(ranks);
            // The pull towards the middle of each share is what gives a lone sensor a typical place.
            for (size_t share = 0; share < ranks.size(); ++share) {
                const double miss = std::abs(ranks[share] - double(share) - 0.5);
                cost += 0.3 * miss + double(miss >= 0.5);
            }
        }
        const std::vector<double> moments = momentsOf(chosen);
        for (size_t at = 0; at < moments.size(); ++at)
            cost += std::abs(moments[at] - whole_[at]) *
                    (at < size_t(ranks_.columns()) ? count : double(count > 3) / 2);
        return cost;
    }

private:
    /// The share of each class, and then the mean product of each pair of layers.
    std::vector<double> momentsOf(const std::vector<int>& chosen) const {
        std::vector<double> moments(ranks_.columns() + measured_.size() * measured_.size());
        for (const int sample : chosen) {
            const auto row = samples_.values.row(sample);
            for (size_t column = 0; column < row.size(); ++column)
                moments[column] += samples_.isClass[column] ? row[column] / double(chosen.size()) : 0;
            for (size_t first = 0; first < measured_.size(); ++first)
                for (size_t second = 0; second < first; ++second)
                    moments[row.size() + first * measured_.size() + second] +=
                        row[measured_[first]] * row[measured_[second]] / double(chosen.size());
        }
        return moments;
    }

    const FieldSamples& samples_;
    Grid<double> ranks_;
    std::vector<int> measured_; // The columns that vary, and are no classes.
    std::vector<double> whole_;
};

Error noRoomFor(const PlanProblem& problem) {
    return fail("the constraints{} leave no room for {} where the layers have values",
                problem.plan.spacing > 0 ? fmt::format(", with the spacing of {:g} m,", problem.plan.spacing)
                                         : "",
                counted(problem.plan.count, "sensor"));
}

} // namespace

void shareOut(std::vector<int>& counts, const std::vector<double>& weights, int more) {
    for (; more > 0; --more)
        ++counts[std::ranges::max(std::views::iota(size_t(0), counts.size()), {},
                                  [&](size_t at) { return weights[at] / (counts[at] + 0.5); })];
}

Result<std::vector<Placed>> placeInZones(const PlanProblem& problem, const std::vector<NamedZone>& zones,
                                         Warnings& warnings) {
    std::vector<ZonePlaces> places;
    std::vector<int> held;
    std::vector<double> areas;
    for (const NamedZone& zone : zones) {
        const RegionIndex index(zone.outline);
        TILTH_TRY(const FieldSamples samples,
                  FieldSamples::of(zone.outline, zone.layers, 3000).at(zone.name));
        places.emplace_back(samples, index, problem.allowed);
        held.push_back(
            int(std::ranges::count_if(problem.kept, [&](Point site) { return index.contains(site); })));
        areas.push_back(index.area());
    }
    std::vector<Placed> placed;
    for (Sites taken = problem.kept; std::ssize(taken) < problem.plan.count;) {
        const size_t next = std::ranges::max(std::views::iota(size_t(0), zones.size()), {}, [&](size_t at) {
            return std::pair(held[at] == 0 && areas[at] > 0, areas[at] / (held[at] + 0.5));
        });
        if (areas[next] == 0)
            return noRoomFor(problem);
        const auto spot = places[next].best(taken, problem.plan.spacing, held[next] + 1);
        if (!spot) {
            areas[next] = 0;
            if (held[next] == 0)
                warnings.push_back(
                    fmt::format("the constraints leave no room for a sensor in {}", zones[next].name));
            continue;
        }
        ++held[next];
        taken.push_back(spot->place);
        placed.push_back({spot->place, fmt::format("Typical of {}: {}", zones[next].name,
                                                   describePlace(zones[next].layers, spot->place))});
    }
    return placed;
}

Result<std::vector<Placed>> placeByHypercube(const PlanProblem& problem,
                                             const std::vector<Covariate>& layers) {
    TILTH_TRY(const FieldSamples samples,
              FieldSamples::of(problem.field.region(), layers, std::max(4000, 10 * problem.plan.count)));
    const auto placeOf = [&](int sample) { return roundedToMicrometres(samples.placeOf(sample)); };
    const auto all = std::views::iota(0, samples.size());
    std::vector<int> open;
    std::ranges::copy_if(all, std::back_inserter(open),
                         [&](int sample) { return problem.allowed.contains(placeOf(sample)); });
    Sites sites = problem.kept;
    std::vector<int> chosen;
    for (const Point site : sites)
        chosen.push_back(
            std::ranges::min(all, {}, [&](int sample) { return squaredLength(placeOf(sample) - site); }));

    Random random(problem.plan.seed);
    for (int tries = 0; std::ssize(sites) < problem.plan.count; ++tries) {
        if (open.empty() || tries > 20 * std::ssize(open))
            return noRoomFor(problem);
        if (const int drawn = open[random.below(int(open.size()))];
            distanceToNearest(placeOf(drawn), sites) > problem.plan.spacing) {
            chosen.push_back(drawn);
            sites.push_back(placeOf(drawn));
        }
    }
    const HypercubeCost hypercube(samples);
    const int kept = int(problem.kept.size());
    const int steps = problem.plan.count > kept
                          ? std::min(5000 * problem.plan.count, 50'000'000 / (problem.plan.count + 400))
                          : 0;
    double cost = hypercube.of(chosen);
    for (int step = 0; step < steps; ++step) {
        const int moved = kept + random.below(problem.plan.count - kept);
        const int before = std::exchange(chosen[moved], open[random.below(int(open.size()))]);
        sites[moved] = Point(INFINITY);
        const double tried = distanceToNearest(placeOf(chosen[moved]), sites) > problem.plan.spacing
                                 ? hypercube.of(chosen)
                                 : INFINITY;
        const double heat = 0.5 * std::pow(0.002, double(step) / steps);
        if (tried - cost < -heat * std::log(1 - random.unit()))
            cost = tried;
        else
            chosen[moved] = before;
        sites[moved] = placeOf(chosen[moved]);
    }
    std::vector<Placed> placed;
    for (const Point site : sites | std::views::drop(kept))
        placed.push_back({site, fmt::format("{} the field's values: {}",
                                            problem.plan.count > 1 ? "Helps to span" : "In the middle of",
                                            describePlace(layers, site))});
    return placed;
}

} // namespace tilth
