#include "sensors/FuzzyClasses.h"

#include "base/Random.h"

#include <numeric>

namespace tilth {

namespace {

int strideFor(const FieldSamples& samples) {
    return (samples.size() / 2000) | 1;
}

/// As in k-means++, each is drawn by its squared distance from those before.
Grid<double> firstCentres(const FieldSamples& samples, int count, Random& random) {
    Grid<double> centres(samples.values.columns(), count);
    std::vector<double> distances(samples.size(), 1e9);
    for (int centre = 0; centre < count; ++centre) {
        double left = random.unit() * std::reduce(distances.begin(), distances.end());
        int drawn = 0;
        while (drawn + 1 < samples.size() && (left -= distances[drawn]) > 0)
            ++drawn;
        std::ranges::copy(samples.values.row(drawn), centres.row(centre).begin());
        for (int sample = 0; sample < samples.size(); ++sample)
            distances[sample] =
                std::min(distances[sample], samples.squaredDistance(sample, centres.row(centre)));
    }
    return centres;
}

/// Moves the centres until they rest, and gives what is left of the objective.
double settleCentres(FuzzyClasses& classes, const FieldSamples& samples) {
    Grid<double>& centres = classes.centres;
    std::vector<double> shares(centres.rows());
    double before = INFINITY;
    for (int round = 0; round < 200; ++round) {
        Grid<double> sums(centres.columns() + 1, centres.rows());
        double objective = 0;
        for (int sample = 0; sample < samples.size(); sample += strideFor(samples)) {
            objective += classes.memberships(samples, sample, shares);
            for (int centre = 0; centre < centres.rows(); ++centre) {
                const double weight = shares[centre] * std::sqrt(shares[centre]);
                for (int column = 0; column < centres.columns(); ++column)
                    sums(column, centre) += weight * samples.values(column, sample);
                sums(centres.columns(), centre) += weight;
            }
        }
        for (int centre = 0; centre < centres.rows(); ++centre)
            for (int column = 0; column < centres.columns(); ++column)
                centres(column, centre) =
                    sums(column, centre) / std::max(sums(centres.columns(), centre), 1e-300);
        if (std::exchange(before, objective) - objective <= 1e-5 * objective)
            break;
    }
    return before;
}

} // namespace

double FuzzyClasses::memberships(const FieldSamples& samples, int sample, std::span<double> shares) const {
    double total = 0;
    for (int centre = 0; centre < centres.rows(); ++centre) {
        const double distance = samples.squaredDistance(sample, centres.row(centre)) + 1e-12;
        total += shares[centre] = 1 / (distance * distance);
    }
    for (double& share : shares)
        share /= total;
    return 1 / std::sqrt(total);
}

FuzzyClasses FuzzyClasses::of(const FieldSamples& samples, int count) {
    Random random(1);
    FuzzyClasses best;
    double least = INFINITY;
    for (int start = 0; start < 4; ++start) {
        FuzzyClasses tried{firstCentres(samples, count, random)};
        if (const double objective = settleCentres(tried, samples); objective < least)
            std::tie(least, best) = std::pair(objective, tried);
    }
    std::vector<std::vector<double>> rows(count);
    for (int centre = 0; centre < count; ++centre)
        rows[centre].assign(best.centres.row(centre).begin(), best.centres.row(centre).end());
    std::ranges::sort(rows);
    for (int centre = 0; centre < count; ++centre)
        std::ranges::copy(rows[centre], best.centres.row(centre).begin());

    glm::dvec3 sums(0);
    std::vector<double> shares(count);
    for (int sample = 0; sample < samples.size(); sample += strideFor(samples)) {
        best.memberships(samples, sample, shares);
        for (const double share : shares)
            sums += glm::dvec3(share * share, -share * std::log(share), share);
    }
    best.fuzziness = count > 1 ? (1 - sums.x / sums.z) * count / (count - 1) : 0;
    best.entropy = count > 1 ? sums.y / sums.z / std::log(count) : 0;
    return best;
}

} // namespace tilth
