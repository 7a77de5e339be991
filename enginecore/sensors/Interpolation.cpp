#include "sensors/Interpolation.h"

#include <cmath>
#include <ranges>
#include <tuple>

namespace tilth {

namespace {

/// By Gauss and Jordan, on rows that end in their right-hand side, which is left holding the answer.
void solveInPlace(std::vector<std::vector<double>>& rows) {
    for (size_t pivot = 0; pivot < rows.size(); ++pivot) {
        std::swap(rows[pivot],
                  *std::ranges::max_element(rows | std::views::drop(pivot), {},
                                            [&](const auto& row) { return std::abs(row[pivot]); }));
        const double lead = rows[pivot][pivot];
        for (double& value : rows[pivot])
            value /= lead;
        for (size_t row = 0; row < rows.size(); ++row)
            if (const double factor = rows[row][pivot]; row != pivot)
                for (size_t column = pivot; column <= rows.size(); ++column)
                    rows[row][column] -= factor * rows[pivot][column];
    }
}

} // namespace

double Blend::of(std::span<const double> values) const {
    double sum = 0;
    for (const auto& [site, weight] : weights)
        sum += weight * values[site];
    return sum;
}

Blend Interpolator::at(Point place, const Sites& sites, int without) const {
    constexpr std::ptrdiff_t neighbours = 12;
    std::vector<std::pair<int, double>> near;
    for (int site = 0; site < std::ssize(sites); ++site)
        if (site != without)
            near.emplace_back(site, squaredLength(sites[site] - place));
    const auto end = near.begin() + std::min(neighbours, std::ssize(near));
    std::ranges::partial_sort(near, end, {}, &std::pair<int, double>::second);
    Blend blend{{near.begin(), end}};
    const size_t count = blend.weights.size();

    if (method == Method::InverseDistance) {
        double total = 0;
        for (auto& [site, weight] : blend.weights)
            total += weight = 1 / std::max(weight, 1e-12);
        for (auto& [site, weight] : blend.weights)
            weight /= total;
        return blend;
    }
    const auto covariance = [&](size_t index, Point other) {
        return (1 - nugget) * std::exp(-glm::distance(sites[near[index].first], other) / range);
    };
    std::vector rows(count + 1, std::vector(count + 2, 1.0));
    rows[count][count] = 0;
    for (size_t row = 0; row < count; ++row) {
        for (size_t column = 0; column < count; ++column)
            rows[row][column] = row == column ? 1 : covariance(row, sites[near[column].first]);
        rows[row].back() = covariance(row, place);
    }
    solveInPlace(rows);
    for (size_t row = 0; row < count; ++row)
        blend.weights[row].second = rows[row].back();
    return blend;
}

Interpolator Interpolator::krigingFor(const Sites& sites, const std::vector<std::vector<double>>& samples) {
    constexpr size_t mostTried = 100;
    Extent extent;
    for (const Point site : sites)
        extent.add(site);
    const double spacing = std::max(glm::length(extent.size()) / std::sqrt(2.0 * double(sites.size())), 0.01);
    Interpolator best{Method::Kriging, spacing};
    double least = INFINITY;
    for (const double reach : {0.5, 1.5, 5.0})
        for (const double noise : {0.02, 0.3, 0.7, 0.95}) {
            const Interpolator tried{Method::Kriging, reach * spacing, noise};
            double error = 0;
            for (size_t site = 0; sites.size() > 1 && site < sites.size();
                 site += sites.size() / mostTried + 1) {
                const Blend blend = tried.at(sites[site], sites, int(site));
                for (const std::vector<double>& values : samples)
                    error += std::pow(blend.of(values) - values[site], 2);
            }
            if (error < least)
                std::tie(least, best) = std::pair(error, tried);
        }
    return best;
}

} // namespace tilth
