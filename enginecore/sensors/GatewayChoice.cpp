#include "sensors/GatewayChoice.h"

#include "base/Parallel.h"

#include <ranges>

namespace tilth {

namespace {

/// Branch and bound. Some site must be raised for the hardest sensor that is left, so each is tried.
class MastSearch {
public:
    explicit MastSearch(const Grid<double>& needs) : needs_(needs), masts_(needs.rows()) {}

    MastChoice run() {
        std::vector<int> left;
        std::vector<int> choices(needs_.columns());
        for (int sensor = 0; sensor < needs_.columns(); ++sensor) {
            for (int site = 0; site < needs_.rows(); ++site)
                choices[sensor] += int(std::isfinite(needs_(sensor, site)));
            if (choices[sensor] > 0)
                left.push_back(sensor);
        }
        std::ranges::stable_sort(left, {}, [&](int sensor) { return choices[sensor]; });
        search(left, 0);
        return best_;
    }

private:
    static constexpr double costOfSite = 1e6; // More than any masts.

    double costOfRaising(int site, int sensor) const {
        return needs_(sensor, site) - masts_[site] + (masts_[site] == 0 ? costOfSite : 0);
    }

    void search(const std::vector<int>& left, double cost) {
        if (left.empty()) {
            least_ = cost;
            best_.masts = masts_;
            return;
        }
        work_ += std::isfinite(least_) ? double(left.size()) * needs_.rows() : 0;
        if (work_ > 3e8) {
            best_.isProven = false;
            return;
        }
        const auto sites = std::views::iota(0, needs_.rows());
        std::pair<double, int> hardest{-1, 0};
        for (const int sensor : left) {
            double cheapest = INFINITY;
            for (const int site : sites)
                cheapest = std::min(cheapest, costOfRaising(site, sensor));
            if (cost + cheapest >= least_)
                return;
            // Among those that need a new site, the one with the fewest choices comes first.
            if (std::min(cheapest, costOfSite) > hardest.first)
                hardest = {std::min(cheapest, costOfSite), sensor};
        }
        const int sensor = hardest.second;
        std::vector<std::tuple<bool, std::ptrdiff_t, double, int>> order;
        for (const int site : sites)
            if (cost + costOfRaising(site, sensor) < least_)
                order.emplace_back(
                    masts_[site] == 0,
                    std::ranges::count_if(left, [&](int other) { return std::isinf(needs_(other, site)); }),
                    costOfRaising(site, sensor), site);
        std::ranges::sort(order);
        for (const auto& [isNew, unserved, more, site] : order) {
            if (cost + more >= least_)
                continue;
            const double before = std::exchange(masts_[site], needs_(sensor, site));
            std::vector<int> rest;
            for (const int other : left)
                if (needs_(other, site) > masts_[site])
                    rest.push_back(other);
            search(rest, cost + more);
            masts_[site] = before;
        }
    }

    const Grid<double>& needs_;
    std::vector<double> masts_;
    MastChoice best_;
    double least_ = INFINITY;
    double work_ = 0;
};

} // namespace

MastChoice chooseMasts(const Grid<double>& needs) {
    return MastSearch(needs).run();
}

Result<Grid<double>> mastsNeeded(const RadioGround& land, const std::vector<Gateway>& candidates,
                                 const Sites& sensors, double margin, bool rough, const Job& job) {
    Grid<double> needs(int(sensors.size()), int(candidates.size()));
    TILTH_CHECK(parallelFor(needs.columns(), job, [&](int sensor) {
        for (int site = 0; site < needs.rows(); ++site) {
            std::array tried{candidates[site]};
            const auto isTooLow = [&](int halves) {
                tried[0].mast = halves / 2.0;
                const Link link = land.link(tried, sensors[sensor], rough);
                return !link.isKnown || link.margin() < margin;
            };
            const int highest = int(2 * candidates[site].mast);
            const int lowest = std::min(6, highest);
            const auto between = std::views::iota(lowest, highest);
            needs(sensor, site) =
                !isTooLow(lowest) ? lowest / 2.0
                : isTooLow(highest)
                    ? INFINITY
                    : (lowest + int(std::ranges::partition_point(between, isTooLow) - between.begin())) / 2.0;
        }
    }));
    return needs;
}

} // namespace tilth
