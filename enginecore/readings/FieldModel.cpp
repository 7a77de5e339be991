#include "readings/FieldModel.h"

#include <Eigen/Cholesky>
#include <numeric>

namespace tilth {
namespace {

using Eigen::ArrayXd;
using Eigen::ArrayXXd;
using Eigen::MatrixXd;
using Eigen::VectorXd;

auto vectorOver(const std::vector<double>& values) {
    return Eigen::Map<const VectorXd>(values.data(), std::ssize(values));
}

auto squareOver(const std::vector<double>& values, size_t side) {
    return Eigen::Map<const MatrixXd>(values.data(), Eigen::Index(side), Eigen::Index(side));
}

std::vector<int> knownIn(std::span<const float> row) {
    std::vector<int> known;
    for (int probe = 0; probe < std::ssize(row); ++probe)
        if (!std::isnan(row[probe]))
            known.push_back(probe);
    return known;
}

VectorXd departuresOf(std::span<const float> row, const std::vector<int>& known,
                      const std::vector<double>& mean) {
    VectorXd departures(known.size());
    for (int index = 0; const int probe : known)
        departures[index++] = row[probe] - mean[probe];
    return departures;
}

} // namespace

/// reading = level + (1 + gain) wetness(day) + offset + residual, by alternating least squares. A plain mean
/// of each day would jump whenever a probe joins or drops out.
struct FieldModel::Pattern {
    double level = 0;
    double swing = 0; ///< The variance of the wetness.
    ArrayXd offset, gain, days, seen, reliability;
    MatrixXd residual; ///< A covariance.

    explicit Pattern(Days all) {
        const auto probes = std::ssize(all[0]);
        std::vector<const std::vector<float>*> rows;
        for (const std::vector<float>& row : all)
            if (knownIn(row).size() > 1)
                rows.push_back(&row);
        ArrayXXd read = ArrayXXd::Zero(std::ssize(rows), probes);
        ArrayXXd has = read;
        reliability = ArrayXd::Zero(probes);
        for (int day = 0; day < read.rows(); ++day)
            for (const int probe : knownIn(*rows[day])) {
                read(day, probe) = (*rows[day])[probe];
                has(day, probe) = 1;
                reliability[probe] = std::max(reliability[probe], double(read.rows() - day));
            }
        days = has.colwise().sum();
        seen = days / double(read.rows());
        // One that has been out for the last fortnight may well stay so.
        const ArrayXd lately = has.bottomRows(std::min<Eigen::Index>(has.rows(), 14)).colwise().maxCoeff();
        reliability = days / reliability.max(1) * (0.3 + 0.7 * lately);
        offset = gain = ArrayXd::Zero(probes);
        const ArrayXd present = days.min(1);
        for (int round = 0; round < 30; ++round) {
            ArrayXd wetness = ((read.rowwise() - (offset + level).transpose()) * has).rowwise().sum() /
                              (has.rowwise() * (1 + gain).max(0.2).transpose()).rowwise().sum();
            level += wetness.mean();
            wetness -= wetness.mean();
            swing = wetness.square().mean();
            for (int probe = 0; probe < probes; ++probe) {
                const ArrayXd departure = (read.col(probe) - level - wetness) * has.col(probe);
                const double middle = (wetness * has.col(probe)).sum() / std::max(days[probe], 1.0);
                const ArrayXd centred = (wetness - middle) * has.col(probe);
                // A probe that saw little of the swing keeps the gain of the field.
                gain[probe] =
                    (centred * departure).sum() /
                    (centred.square().sum() +
                     0.1 * swing * double(read.rows()) * (1 - 0.99 * seen[probe] * seen[probe]) + 1e-12);
                offset[probe] = departure.sum() / std::max(days[probe], 1.0) - gain[probe] * middle;
            }
            if (round == 29) {
                for (int probe = 0; probe < probes; ++probe)
                    read.col(probe) =
                        (read.col(probe) - level - (1 + gain[probe]) * wetness - offset[probe]) *
                        has.col(probe) / std::sqrt(std::max(days[probe], 1.0));
            } else {
                offset -= present * offset.sum() / present.sum();
                gain -= present * gain.sum() / present.sum();
            }
        }
        residual = read.matrix().transpose() * read.matrix();
    }
};

FieldModel::FieldModel(const Pattern& pattern, double persistence)
    : persistence_(persistence),
      days_(pattern.days.begin(), pattern.days.end()),
      reliability_(pattern.reliability.begin(), pattern.reliability.end()) {
    const ArrayXd present = pattern.days.min(1);
    const ArrayXd own = pattern.residual.diagonal();
    const ArrayXd spread = pattern.offset.square() + pattern.gain.square() * pattern.swing + own;
    const double usualSpread = spread.sum() / present.sum();
    const double lasting = persistence * persistence;
    // What does not last is drawn afresh, mostly from the field's spread and a little from the probe's own.
    const ArrayXd fresh =
        (1 - lasting) * (0.8 * usualSpread +
                         0.2 * (pattern.seen * spread + (1 - pattern.seen) * spread.max(usualSpread))) +
        lasting * ((1 - persistence) * own + (1 - pattern.seen) * own.sum() / present.sum() +
                   (1 - present) * usualSpread) +
        1e-8;
    const VectorXd loading = 1 + persistence * pattern.gain;
    // Another year may be far wetter or drier, so the level is left to the probes.
    MatrixXd covariance =
        (4 * pattern.swing + 1e-3) * loading * loading.transpose() + lasting * persistence * pattern.residual;
    covariance.diagonal() += fresh.matrix();
    const ArrayXd mean = pattern.level + persistence * pattern.offset;
    mean_.assign(mean.begin(), mean.end());
    covariance_.assign(covariance.data(), covariance.data() + covariance.size());
}

double FieldModel::surpriseAt(std::span<const float> today) const {
    constexpr size_t mostJudged = 60;
    std::vector<int> known = knownIn(today);
    std::erase_if(known, [&](int probe) { return days_[probe] < 14; });
    known.resize(std::min(known.size(), mostJudged));
    if (known.empty())
        return 0;
    const Eigen::LLT<MatrixXd> factor(squareOver(covariance_, mean_.size())(known, known));
    const VectorXd departures = departuresOf(today, known, mean_);
    return departures.dot(factor.solve(departures)) + 2 * factor.matrixLLT().diagonal().array().log().sum();
}

FieldModel FieldModel::learn(Days days) {
    // Within a year the pattern lasts better than it will into the next, so real fields are not offered the
    // steps just above the lowest.
    constexpr std::array choices{0.7, 0.92, 0.98, 0.995, 0.9995};
    std::array<double, choices.size()> surprise{};
    for (size_t third = 0; third < 3; ++third) {
        const size_t first = third * days.size() / 3;
        const size_t end = (third + 1) * days.size() / 3;
        std::vector<std::vector<float>> rest(days.begin(), days.end());
        rest.erase(rest.begin() + std::ptrdiff_t(first), rest.begin() + std::ptrdiff_t(end));
        if (std::ranges::none_of(rest, [](const std::vector<float>& row) { return knownIn(row).size() > 1; }))
            continue;
        const Pattern pattern(rest);
        for (size_t choice = 0; choice < choices.size(); ++choice) {
            const FieldModel model(pattern, choices[choice]);
            for (size_t day = first; day < end; day += days.size() / 48 + 1)
                surprise[choice] += model.surpriseAt(days[day]);
        }
    }
    return {Pattern(days), choices[std::ranges::min_element(surprise) - surprise.begin()]};
}

std::vector<int> FieldModel::ranking(int count, const std::vector<int>& candidates,
                                     const std::vector<ProbeGroup>& groups) const {
    MatrixXd left = squareOver(covariance_, mean_.size());
    std::vector<int> open = candidates;
    std::vector<int> chosen;
    while (std::ssize(chosen) < count && !open.empty()) {
        ArrayXd told = ArrayXd::Zero(left.rows());
        double unknown = 0;
        for (const ProbeGroup& group : groups) {
            const VectorXd shared = left(Eigen::seqN(0, left.rows()), group).rowwise().sum();
            told += shared.array().square() / left.diagonal().array() / double(group.size());
            unknown += shared(group).sum() / double(group.size());
        }
        // Any first probe tells nearly everything, so it is judged by what it leaves.
        const auto best = std::ranges::max_element(open, {}, [&](int probe) {
            return chosen.empty() ? (told[probe] - unknown) / reliability_[probe]
                                  : told[probe] * reliability_[probe];
        });
        const VectorXd column = left.col(*best);
        left -= column * column.transpose() / column[*best];
        chosen.push_back(*best);
        open.erase(best);
    }
    return chosen;
}

std::vector<Estimate> FieldModel::estimate(std::span<const float> today,
                                           const std::vector<ProbeGroup>& groups) const {
    const auto covariance = squareOver(covariance_, mean_.size());
    const std::vector<int> known = knownIn(today);
    const Eigen::LLT<MatrixXd> factor(covariance(known, known));
    const VectorXd departures = departuresOf(today, known, mean_);
    const VectorXd weights = factor.solve(departures);
    // As in Student's distribution, readings that disagree more than they used to widen the interval.
    constexpr double trust = 6;
    constexpr double forAnotherYear = 1.15;
    const double reach = 1.645 * forAnotherYear *
                         std::sqrt((trust + departures.dot(weights)) / (trust + double(known.size())));
    std::vector<Estimate> estimates;
    for (const ProbeGroup& group : groups) {
        const VectorXd shared = covariance(known, group).rowwise().mean();
        const double value = vectorOver(mean_)(group).mean() + shared.dot(weights);
        const double half =
            reach *
            std::sqrt(std::max(covariance(group, group).mean() - shared.dot(factor.solve(shared)), 0.0));
        estimates.push_back({std::clamp(value, 0.0, 1.0), std::clamp(value - half, 0.0, 1.0),
                             std::clamp(value + half, 0.0, 1.0)});
    }
    return estimates;
}

} // namespace tilth
