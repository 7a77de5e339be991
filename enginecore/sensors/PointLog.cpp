#include "sensors/PointLog.h"

#include "base/Parallel.h"
#include "sensors/Interpolation.h"

#include <numbers>
#include <numeric>

namespace tilth {

namespace {

double medianOf(std::vector<double> values) {
    const auto middle = values.begin() + std::ssize(values) / 2;
    std::ranges::nth_element(values, middle);
    return *middle;
}

/// The numbers of points, by squares that hold about so many each.
class PointBuckets {
public:
    PointBuckets(const Sites& places, double each) {
        for (const Point place : places)
            extent_.add(place);
        const Point size = glm::max(extent_.size(), 1e-3);
        side = std::max(std::sqrt(each * size.x * size.y / double(places.size())),
                        std::max(size.x, size.y) / 2000);
        members = {int(size.x / side) + 1, int(size.y / side) + 1};
        for (int index = 0; index < std::ssize(places); ++index)
            members(cellOf(places[index]).x, cellOf(places[index]).y).push_back(index);
    }

    glm::ivec2 cellOf(Point place) const { return glm::floor((place - extent_.min) / side); }

    template <class Visit>
    void around(glm::ivec2 cell, int reach, Visit visit) const {
        const Window near = Window{cell.x, cell.y, 1, 1}.grown(reach).within(members.whole());
        for (int y = near.row; y < near.endRow(); ++y)
            for (int x = near.column; x < near.endColumn(); ++x)
                visit(x, y);
    }

    double side;
    Grid<std::vector<int>> members;

private:
    Extent extent_;
};

class LocalKriging {
public:
    explicit LocalKriging(PointLog means) : means_(std::move(means)), buckets_(means_.places, 2) {}

    const PointLog& means() const { return means_; }
    double spacing() const { return buckets_.side / std::numbers::sqrt2; }

    /// NaN if no point lies within `reach`.
    double at(Point place, const Interpolator& how, double reach, int without = -1) const {
        Sites sites;
        std::vector<double> values;
        double nearest = INFINITY;
        for (int rings = 2;; rings *= 2) {
            sites.clear();
            values.clear();
            buckets_.around(buckets_.cellOf(place), rings, [&](int x, int y) {
                for (const int index : buckets_.members(x, y))
                    if (index != without) {
                        nearest =
                            std::min(nearest, glm::distance(place, sites.emplace_back(means_.places[index])));
                        values.push_back(means_.values[index]);
                    }
            });
            if (sites.size() >= 16 || rings * buckets_.side > reach * (nearest > reach ? 1 : 3))
                return nearest > reach ? NAN : how.at(place, sites).of(values);
        }
    }

    /// Over some hundreds of the means, from the `first` on.
    double crossValidate(const Interpolator& how, double reach, size_t first) const {
        glm::dvec2 sums(0);
        const size_t step = means_.values.size() / 600 + 1;
        for (size_t index = first % step; index < means_.values.size(); index += step)
            if (const double miss = at(means_.places[index], how, reach, int(index)) - means_.values[index];
                !std::isnan(miss))
                sums += glm::dvec2(miss * miss, 1);
        return std::sqrt(sums.x / sums.y);
    }

private:
    PointLog means_;
    PointBuckets buckets_;
};

} // namespace

size_t PointLog::dropOutliers() {
    if (values.size() < 20)
        return 0;
    const PointBuckets buckets(places, 25);
    const Grid<double> medians = buckets.members.map([&](const std::vector<int>& members) {
        std::vector<double> own(members.size());
        std::ranges::transform(members, own.begin(), [&](int index) { return values[index]; });
        return own.size() < 3 ? NAN : medianOf(std::move(own));
    });
    std::vector<double> misses;
    for (size_t index = 0; index < values.size(); ++index)
        if (const glm::ivec2 cell = buckets.cellOf(places[index]); !std::isnan(medians(cell.x, cell.y)))
            misses.push_back(std::abs(values[index] - medians(cell.x, cell.y)));
    const double allowed = misses.empty() ? 0 : 4 * 1.4826 * medianOf(std::move(misses));
    size_t kept = 0;
    for (size_t index = 0; index < values.size(); ++index) {
        // A point at the edge of a field may be like its neighbours on either side.
        Range usual{NAN, NAN};
        buckets.around(buckets.cellOf(places[index]), 1, [&](int x, int y) {
            usual = {std::fmin(usual.min, medians(x, y)), std::fmax(usual.max, medians(x, y))};
        });
        const double slack = std::max(allowed, 0.05 * std::max(std::abs(usual.min), std::abs(usual.max)));
        if (allowed > 0 && (values[index] < usual.min - slack || values[index] > usual.max + slack))
            continue;
        places[kept] = places[index];
        values[kept++] = values[index];
    }
    const size_t dropped = values.size() - kept;
    places.resize(kept);
    values.resize(kept);
    return dropped;
}

Result<KrigedLog> krigeLog(const PointLog& log, const GridShape& shape, Point centre, const Job& job) {
    Grid<glm::dvec4> sums(shape.columns, shape.rows, glm::dvec4(0));
    for (size_t index = 0; index < log.values.size(); ++index) {
        const glm::ivec2 cell = glm::clamp(shape.sampleAt(log.places[index] - centre) + 0.5, glm::dvec2(0),
                                           glm::dvec2(shape.columns - 1, shape.rows - 1));
        sums(cell.x, cell.y) += glm::dvec4(log.places[index], log.values[index], 1);
    }
    PointLog means;
    for (const glm::dvec4& sum : sums.values())
        if (sum.w > 0) {
            means.places.push_back(Point(sum) / sum.w);
            means.values.push_back(sum.z / sum.w);
        }
    if (means.values.size() < 4)
        return fail("a map needs values at four places or more on the farm, and it has {}",
                    means.values.size());
    const LocalKriging kriging(std::move(means));
    const double reach = 4 * std::max(kriging.spacing(), shape.cellWidth());

    Interpolator best{Interpolator::Method::Kriging, kriging.spacing()};
    double least = INFINITY;
    for (const double spacings : {1, 4, 16})
        for (const double nugget : {0.001, 0.03, 0.2, 0.6}) {
            const Interpolator tried{best.method, spacings * kriging.spacing(), nugget};
            if (const double error = kriging.crossValidate(tried, reach, 0); error < least)
                std::tie(least, best) = std::pair(error, tried);
        }
    // Where there are enough, on other means than those that chose the variogram.
    KrigedLog made{{shape.columns, shape.rows}, kriging.crossValidate(best, reach, 1)};
    const std::vector<double>& values = kriging.means().values;
    const double mean = std::reduce(values.begin(), values.end()) / double(values.size());
    for (const double value : values)
        made.spread += (value - mean) * (value - mean) / double(values.size());
    made.spread = std::sqrt(made.spread);
    TILTH_CHECK(parallelFor(shape.rows, job, [&](int y) {
        for (int x = 0; x < shape.columns; ++x)
            made.values(x, y) = float(kriging.at(shape.pointAt(x, y) + centre, best, reach));
    }));
    return made;
}

} // namespace tilth
