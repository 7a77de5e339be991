#include "geo/NearestSite.h"

#include <numeric>

namespace tilth {
namespace {

/// Halves the picture again and again, and keeps for each half only the sites that could be nearest in it.
struct NearestSearch {
    const PixelFrame& frame;
    std::span<const Point> sites;
    Metric metric;
    Grid<int> nearest;

    double lengthOf(Point offset) const {
        return metric == Metric::Manhattan ? std::abs(offset.x) + std::abs(offset.y) : glm::length(offset);
    }

    void fill(const Window& window, const std::vector<int>& candidates) {
        const Point first = frame.centreOf(window.column, window.row);
        const Point last = frame.centreOf(window.endColumn() - 1, window.endRow() - 1);
        const auto distanceTo = [&](int site) { return lengthOf(sites[site] - (first + last) / 2.0); };
        const int best = std::ranges::min(candidates, {}, distanceTo);
        const double reach = distanceTo(best) + lengthOf(last - first);
        std::vector<int> contenders;
        if (window.columns * window.rows > 1)
            std::ranges::copy_if(candidates, std::back_inserter(contenders),
                                 [&](int site) { return distanceTo(site) <= reach; });
        if (contenders.size() <= 1) {
            for (int row = window.row; row < window.endRow(); ++row)
                std::fill_n(&nearest(window.column, row), window.columns, best);
        } else if (window.columns > window.rows) {
            fill({window.column, window.row, window.columns / 2, window.rows}, contenders);
            fill({window.column + window.columns / 2, window.row, (window.columns + 1) / 2, window.rows},
                 contenders);
        } else {
            fill({window.column, window.row, window.columns, window.rows / 2}, contenders);
            fill({window.column, window.row + window.rows / 2, window.columns, (window.rows + 1) / 2},
                 contenders);
        }
    }
};

} // namespace

Grid<int> nearestSites(const PixelFrame& frame, std::span<const Point> sites, Metric metric) {
    NearestSearch search{frame, sites, metric, Grid<int>(frame.columns, frame.rows)};
    std::vector<int> all(sites.size());
    std::iota(all.begin(), all.end(), 0);
    search.fill(search.nearest.whole(), all);
    return std::move(search.nearest);
}

} // namespace tilth
