#include "sensors/CoverSearch.h"

#include "base/Parallel.h"
#include "sensors/Coverage.h"
#include "sensors/Lattice.h"
#include "sensors/Lloyd.h"

#include <algorithm>
#include <numbers>

namespace tilth {
namespace {

/// The direction of one of the field's edges, the longer the likelier, since good rows run along them.
Point randomEdgeDirection(const Region& field, Random& random) {
    double remaining = random.unit() * field.perimeter();
    Point direction(1, 0);
    field.forEachRing([&](const Ring& ring) {
        forEachEdge(ring, [&](Point from, Point to) {
            if (remaining > 0 && from != to)
                direction = glm::normalize(to - from);
            remaining -= glm::distance(from, to);
        });
    });
    return direction;
}

} // namespace

CoverSearch::CoverSearch(const PlanProblem& problem, Aim aim)
    : problem_(problem), aim_(aim), relaxation_(problem) {}

int CoverSearch::usualTrials(int count) {
    return std::clamp(16'000 / count, 2, std::min(12 * count, 400));
}

Sites CoverSearch::freshStart(int count, Random& random) const {
    constexpr int fewSensors = 150; // Beyond this, a lattice always beats a random start.
    if (count < fewSensors && random.unit() < 0.3) {
        const Lloyd lloyd(problem_, count);
        return lloyd.relax(lloyd.scatter(count, random), 6, {}, {});
    }
    const Point direction = randomEdgeDirection(problem_.field.region(), random);
    const double stretch = std::exp(random.between(-1, 1) / std::sqrt(double(count) + 10));
    const Point origin = randomAllowedPoint(problem_, random);
    const double reach = random.between(0, 0.4);
    double radius = typicalRadius(problem_, count);
    Sites best;
    for (int attempt = 0; attempt < 6 && std::ssize(best) != count; ++attempt) {
        const Lattice lattice{origin, direction * (radius * std::numbers::sqrt3 * stretch),
                              Point(-direction.y, direction.x) * (radius * 1.5 / stretch), true};
        const Sites sites = lattice.sitesFor(problem_, reach * radius);
        if (attempt == 0 || std::abs(std::ssize(sites) - count) < std::abs(std::ssize(best) - count))
            best = sites;
        const auto free = [&](size_t all) { return double(all - problem_.kept.size()); };
        radius *= std::sqrt(std::clamp(free(sites.size()) / free(count), 0.5, 4.0));
    }
    return withCount(problem_, std::move(best), count, random);
}

Sites CoverSearch::shaken(Sites sites, Random& random) const {
    const int count = int(sites.size());
    const int firstFree = int(problem_.kept.size());
    const double radius = typicalRadius(problem_, count);
    const double choice = random.unit();
    if (choice < 0.4 && count > 1) {
        // Take one from where it does least, and put it where it is needed.
        const std::vector<int> order = leastUsefulFirst(problem_, sites);
        const double rank = random.unit();
        const int moved = order[size_t(rank * rank * double(order.size()))];
        const Gap gap = cellGaps(problem_.field, Voronoi(sites))[random.below(count)];
        sites[moved] = problem_.allowed.nearestInside(
            choice < 0.15 ? measureCoverage(problem_.field, sites, 0).largestGap.place : gap.place);
        return sites;
    }
    const Point centre = sites[firstFree + random.below(count - firstFree)];
    const double reach = choice < 0.85 ? radius * random.between(2, 4.5) : INFINITY;
    const double strength = radius * (choice < 0.85 ? random.between(0.6, 1.3) : random.between(0.3, 0.7));
    for (int site = firstFree; site < count; ++site)
        if (glm::distance(sites[site], centre) < reach)
            sites[site] += Point{random.between(-1, 1), random.between(-1, 1)} * strength;
    return relaxation_.pulledInside(std::move(sites));
}

CoverSearch::Trial CoverSearch::settle(Sites start, double costToBeat, const Job& job) const {
    const bool forGap = aim_ == Aim::SmallestGap;
    Relaxation::State state{.radius = forGap ? typicalRadius(problem_, start.size()) : problem_.plan.radius};
    state.sites = std::move(start);
    if (forGap)
        relaxation_.squeeze(state, 0.5, 60, job);
    else
        relaxation_.spread(state, 5, 80, job);
    Trial trial{.roughCost = state.cost};
    if (state.cost > costToBeat)
        return trial;

    if (forGap)
        for (const double pressure : {0.1, 0.02, 0.003, 0.0004})
            relaxation_.squeeze(state, pressure, 70, job);
    else
        relaxation_.spread(state, 300, 60, job);
    trial.sites = relaxation_.pulledInside(std::move(state.sites));
    const double spacing = problem_.plan.spacing > 0 ? problem_.plan.spacing + 1e-5 : 0;
    if (spacing > 0 && closestPair(problem_, trial.sites) < spacing)
        relaxation_.separate(trial.sites, job);
    const double closest = spacing > 0 ? closestPair(problem_, trial.sites) : 0;
    const Coverage coverage = measureCoverage(problem_.field, trial.sites, forGap ? 0 : problem_.plan.radius);
    trial.spaced = closest >= spacing;
    trial.score = !trial.spaced ? spacing - closest
                  : forGap      ? coverage.largestGap.distance
                                : 100 - coverage.percent;
    return trial;
}

CoverSearch::Trial CoverSearch::best(int count, const Sites& hint, const Effort& effort, const Job& job,
                                     const PlanWatcher& watch) const {
    constexpr int batchSize = 8;
    constexpr size_t survivors = 4;
    const int freshTrials = std::max(effort.trials / 3, std::min(effort.trials, batchSize));
    // Layouts whose rough costs are this close may still change places once they are polished.
    const double margin = 1 + std::min(0.012, 0.25 / count);
    if (Random random(problem_.plan.seed); watch && hint.empty())
        watch(freshStart(count, random)); // Something to see at once.
    std::vector<Trial> elite;
    for (int done = 0; done < effort.trials && !job.stopped();) {
        const double costToBeat = elite.empty() || !elite.front().spaced
                                      ? INFINITY
                                      : margin * std::ranges::min(elite, {}, &Trial::roughCost).roughCost;
        std::vector<Trial> batch(std::min(done == 0 ? 2 : batchSize, effort.trials - done));
        parallelFor(int(batch.size()), [&](int index) {
            const int number = done + index;
            Random random(scramble(problem_.plan.seed) + std::uint64_t(count) * 1'000'003 + number);
            Sites start;
            if (!hint.empty() && number == 0)
                start = withCount(problem_, hint, count, random);
            else
                start = number < freshTrials ? freshStart(count, random)
                                             : shaken(elite[number % elite.size()].sites, random);
            batch[index] = settle(std::move(start), costToBeat, job);
        });
        done += int(batch.size());

        const double before = elite.empty() ? INFINITY : elite.front().score;
        std::ranges::copy_if(batch, std::back_inserter(elite),
                             [](const Trial& trial) { return !trial.sites.empty(); });
        std::ranges::stable_sort(elite, &Trial::betterThan);
        elite.erase(std::unique(elite.begin(), elite.end(),
                                [](const Trial& a, const Trial& b) {
                                    return std::abs(a.score - b.score) <= 2e-4 * a.score;
                                }),
                    elite.end());
        elite.resize(std::min(elite.size(), survivors));
        if (watch && elite.front().score != before)
            watch(elite.front().sites);
        job.report(double(done) / effort.trials);
        if (elite.front().spaced && (elite.front().score <= effort.goodEnough ||
                                     (done > 5 * batchSize && elite.front().score > effort.hopeless)))
            break;
    }
    return elite.empty() ? Trial{} : elite.front();
}

} // namespace tilth
