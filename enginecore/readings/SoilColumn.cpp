#include "readings/SoilColumn.h"

#include <Eigen/Cholesky>

namespace tilth {
namespace {

int ageOf(const Soil& crop, Date date) {
    return (dayOfYear(date) - crop.sowing + 365) % 365;
}

/// The share of the uptake that comes from above this share of the roots' depth.
double uptakeAbove(double share) {
    share = std::min(share, 1.0);
    return share * (1.8 - 0.8 * share);
}

/// From the range of its readings, and from the texture where they have not shown it.
SoilColumn::Layer firstGuess(const CheckedSeries& series, const Soil& soil) {
    std::vector<float> sorted;
    std::ranges::copy_if(series.daily, std::back_inserter(sorted),
                         [](float value) { return !std::isnan(value); });
    std::ranges::sort(sorted);
    const double available = soil.capacity - soil.wilting;
    const double driest = sorted[sorted.size() / 100];
    const double usual = sorted[sorted.size() * 85 / 100];
    const double capacity = std::max(usual, std::min(soil.capacity, driest + available));
    return {.series = &series,
            .capacity = capacity,
            .wilting = std::max(std::min(driest - 0.005, capacity - available), 0.15 * capacity),
            .hasSwung = usual - driest > 0.4 * available};
}

SoilColumn columnFor(const std::vector<const CheckedSeries*>& depths, const Soil& crop) {
    SoilColumn column{crop};
    for (const CheckedSeries* series : depths) {
        const double depth = std::max(series->gauge.depth(), 0.025);
        const double above = column.layers.empty() ? 0 : column.layers.back().series->gauge.depth();
        if (!column.layers.empty())
            column.layers.back().reach.max =
                std::max((above + depth) / 2, column.layers.back().reach.min + 0.01);
        const double top = !column.layers.empty() ? column.layers.back().reach.max
                           : depth > 0.2          ? depth / 2
                                                  : 0;
        column.layers.push_back(firstGuess(*series, crop));
        column.layers.back().reach = {top, std::max(2 * depth - top, top + 0.01)};
    }
    if (const double top = column.layers[0].reach.min; top > 0)
        column.layers.insert(column.layers.begin(), {nullptr, {0, top}});
    return column;
}

constexpr int perLayer = 4;

/// Each unknown counts standard deviations of what is believed beforehand.
SoilColumn varied(SoilColumn column, const Eigen::VectorXd& unknowns) {
    for (const double* next = unknowns.data(); SoilColumn::Layer & layer : column.layers) {
        if (!layer.series)
            continue;
        layer.capacity = std::max(layer.capacity + 0.03 * next[0], 0.03);
        layer.wilting = std::clamp(layer.wilting + 0.03 * next[1], 0.0, layer.capacity - 0.02);
        layer.drainage = 1 / (1 + std::exp(1 - 1.5 * next[2]));
        layer.uptake = std::exp(0.3 * next[3]);
        next += perLayer;
    }
    if (SoilColumn::Layer& top = column.layers[0]; !top.series) {
        const SoilColumn::Layer& below = column.layers[1];
        top = {nullptr, top.reach, below.capacity, below.wilting, 0.7};
    }
    for (SoilColumn::Layer& layer : column.layers)
        layer.moisture = layer.capacity;
    return column;
}

/// Of runs of a fortnight, each from a day's readings, followed by the unknowns themselves.
Eigen::VectorXd misfitsOf(const SoilColumn& guess, const Eigen::VectorXd& unknowns, const WaterDays& past) {
    constexpr size_t fortnight = 14;
    constexpr double misfitScale = 0.07; // Far over the usual misfit, since the days of one run err alike.
    std::vector<double> misfits;
    for (const size_t phase : {size_t(0), fortnight / 2}) {
        SoilColumn column = varied(guess, unknowns);
        std::vector<size_t> started(column.layers.size(), SIZE_MAX);
        for (size_t day = 0; day < past.days.size(); ++day) {
            const bool isKnown = !std::isnan(past.days[day].referenceEt);
            if (isKnown)
                column.advance(past.dateOf(day), past.days[day]);
            for (size_t index = 0; index < started.size(); ++index) {
                SoilColumn::Layer& layer = column.layers[index];
                const float read = layer.series ? layer.series->on(past.dateOf(day)) : NAN;
                const bool isRunning = isKnown && started[index] < day && day <= started[index] + fortnight;
                if (isRunning && !std::isnan(read))
                    misfits.push_back((layer.moisture - read) / misfitScale);
                started[index] = isKnown ? started[index] : SIZE_MAX;
                if (!std::isnan(read) && (!isRunning || day % fortnight == phase)) {
                    layer.moisture = read;
                    started[index] = day;
                }
            }
        }
    }
    misfits.insert(misfits.end(), unknowns.begin(), unknowns.end());
    return Eigen::Map<Eigen::VectorXd>(misfits.data(), std::ssize(misfits));
}

/// By Levenberg and Marquardt.
SoilColumn fitted(const SoilColumn& guess, const WaterDays& past) {
    const auto count = perLayer * std::ranges::count_if(guess.layers, &SoilColumn::Layer::series);
    Eigen::VectorXd unknowns = Eigen::VectorXd::Zero(count);
    Eigen::VectorXd misfits = misfitsOf(guess, unknowns, past);
    double damping = 1;
    for (int round = 0; round < 12 && damping < 1e5; ++round) {
        constexpr double nudge = 0.02;
        Eigen::MatrixXd slopes(misfits.size(), count);
        for (int index = 0; index < count; ++index)
            slopes.col(index) =
                (misfitsOf(guess, unknowns + nudge * Eigen::VectorXd::Unit(count, index), past) - misfits) /
                nudge;
        const Eigen::MatrixXd curvature = slopes.transpose() * slopes;
        while (damping < 1e5) {
            const Eigen::VectorXd tried =
                unknowns -
                Eigen::LLT<Eigen::MatrixXd>(curvature + damping * Eigen::MatrixXd::Identity(count, count))
                    .solve(slopes.transpose() * misfits);
            const Eigen::VectorXd left = misfitsOf(guess, tried, past);
            const bool isBetter = left.squaredNorm() < misfits.squaredNorm();
            damping *= isBetter ? 0.3 : 10;
            if (isBetter) {
                unknowns = tried;
                misfits = left;
                break;
            }
        }
    }
    return varied(guess, unknowns);
}

/// Runs through the days, with each day's readings. Where the weather is not known, only irrigation and the
/// readings change the soil.
void follow(SoilColumn& column, const WaterDays& past, size_t first, size_t end) {
    for (size_t day = first; day < end; ++day) {
        if (!std::isnan(past.days[day].referenceEt))
            column.advance(past.dateOf(day), past.days[day]);
        else if (past.days[day].irrigation > 0)
            column.advance(past.dateOf(day), {0, 0, past.days[day].irrigation});
        column.correct(past.dateOf(day));
        // With no rain to go by, the surface is best taken to be like what lies under it.
        if (std::isnan(past.days[day].referenceEt) && past.days[day].irrigation == 0 &&
            !column.layers[0].series)
            column.layers[0].moisture = column.layers[1].moisture;
    }
}

/// The median of its second differences over the last month.
double jitterOf(const CheckedSeries& series) {
    const auto last = std::span(series.daily).last(std::min<size_t>(series.daily.size(), 30));
    std::vector<double> bends{0};
    for (size_t at = 2; at < last.size(); ++at)
        if (const double bend = last[at] - 2 * last[at - 1] + last[at - 2]; !std::isnan(bend))
            bends.push_back(std::abs(bend));
    std::ranges::sort(bends);
    return bends[bends.size() / 2];
}

/// The calendar knows little of this year's crop at this place, so each layer's uptake is scaled to what the
/// last days show.
void scaleToLastDays(SoilColumn& column, const WaterDays& past, size_t first) {
    for (size_t index = 0; index < column.layers.size(); ++index) {
        const CheckedSeries* series = column.layers[index].series;
        if (!series)
            continue;
        std::array runs{column, column};
        runs[1].layers[index].uptake *= 1.5;
        double pull = 0;
        double weight = std::pow(std::max(0.006, 4 * jitterOf(*series)), 2);
        bool isRunning = !std::isnan(series->on(past.dateOf(first) - std::chrono::days(1)));
        for (size_t day = first; day < past.days.size(); ++day) {
            const float read = series->on(past.dateOf(day));
            isRunning = isRunning && !std::isnan(past.days[day].referenceEt);
            for (SoilColumn& run : runs)
                isRunning ? run.advance(past.dateOf(day), past.days[day]) : run.correct(past.dateOf(day));
            if (const double effect = 2 * (runs[1].layers[index].moisture - runs[0].layers[index].moisture);
                isRunning && !std::isnan(read)) {
                pull += effect * (read - runs[0].layers[index].moisture);
                weight += effect * effect;
            }
            isRunning = isRunning || !std::isnan(read);
        }
        column.layers[index].uptake *= std::clamp(1 + pull / weight, 0.3, 2.5);
    }
}

} // namespace

bool isGrowing(const Soil& crop, Date date) {
    return ageOf(crop, date) < crop.seasonDays;
}

SoilColumn SoilColumn::fitTo(const std::vector<const CheckedSeries*>& depths, const Soil& crop,
                             const WaterDays& past) {
    SoilColumn column = fitted(columnFor(depths, crop), past);
    const size_t lately = past.days.size() - std::min<size_t>(past.days.size(), 2);
    follow(column, past, 0, lately);
    scaleToLastDays(column, past, lately);
    follow(column, past, lately, past.days.size());
    return column;
}

void SoilColumn::advance(Date date, const DayWater& day, double vigour) {
    constexpr double evaporated = 0.25; // From the top layer, and not through roots.
    const double wants = vigour * day.referenceEt * crop.cropFactor(dayOfYear(date));
    double arriving = day.rain + day.irrigation;
    double unmet = 0;
    for (Layer& layer : layers) {
        const double millimetres = 1000 * layer.reach.span();
        const double share =
            uptakeAbove(layer.reach.max / crop.roots) - uptakeAbove(layer.reach.min / crop.roots);
        const double stress =
            std::clamp((layer.moisture - layer.wilting) / (refillOf(layer) - layer.wilting), 0.0, 1.0);
        // Even under the roots a little is lost, so that a layer there can show deeper roots than the
        // table's.
        const double asked =
            wants * (std::max((1 - evaporated) * share, 0.05) + (layer.reach.min == 0 ? evaporated : 0)) +
            unmet;
        const double taken = std::min(asked * layer.uptake * stress,
                                      std::max(layer.moisture - layer.wilting, 0.0) * millimetres);
        unmet = 0.5 * asked * (1 - stress);
        layer.moisture += (arriving - taken) / millimetres;
        const double excess = std::max(layer.moisture - layer.capacity, 0.0);
        const double drained =
            std::max(layer.drainage * excess, excess - 0.15); // No soil holds more over its capacity.
        layer.moisture -= drained;
        arriving = drained * millimetres;
    }
}

void SoilColumn::correct(Date date) {
    for (Layer& layer : layers)
        if (layer.series && !std::isnan(layer.series->on(date)))
            layer.moisture = layer.series->on(date);
}

SoilColumn::Balance SoilColumn::balanceOn(Date date) const {
    // The roots have their full depth when the leaves close.
    const double roots =
        crop.roots *
        (crop.seasonDays > 365 ? 1 : std::min(0.2 + 0.8 * ageOf(crop, date) / (0.37 * crop.seasonDays), 1.0));
    Balance balance;
    for (const Layer& layer : layers) {
        const double millimetres = 1000 * std::clamp(roots - layer.reach.min, 0.0, layer.reach.span());
        // Nobody has seen the surface, so it alone must not call for water.
        const double moisture = layer.series ? layer.moisture : std::max(layer.moisture, layers[1].moisture);
        balance.depletion += millimetres * std::max(layer.capacity - moisture, 0.0);
        balance.easy += millimetres * (layer.capacity - refillOf(layer));
    }
    return balance;
}

} // namespace tilth
