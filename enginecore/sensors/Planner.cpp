#include "sensors/Planner.h"

#include "base/Limits.h"
#include "base/Text.h"
#include "sensors/CoverSearch.h"
#include "sensors/Coverage.h"
#include "sensors/Lattice.h"
#include "sensors/Lloyd.h"

namespace tilth {
namespace {

using Aim = CoverSearch::Aim;

/// The Kershner bound, and something for the edges; less, short of full cover.
double likelyCount(const PlanProblem& problem) {
    const double share = problem.plan.coverage / 100;
    const double full =
        1.21 * discsInField(problem) + 0.14 * problem.field.region().perimeter() / problem.plan.radius;
    return share == 1 ? full
                      : share * discsInField(problem) + (full - discsInField(problem)) * std::pow(share, 20);
}

/// The fewest sensors by the cover search: up from an estimate until the goal is met, then down while it
/// holds.
Sites fewestByCover(const PlanProblem& problem, const Job& job, const PlanWatcher& watch) {
    const bool full = problem.plan.coverage == 100;
    const CoverSearch search(problem, full ? Aim::SmallestGap : Aim::MostCoverage);
    const double goal = full ? safeRadius(problem.plan) : 100 - problem.plan.coverage - 2e-3;
    const auto succeeds = [&](const CoverSearch::Trial& trial) {
        return trial.spaced && trial.score <= goal;
    };
    // The count that a trial's miss or margin points to.
    const auto impliedCount = [&](const CoverSearch::Trial& trial) {
        return double(trial.sites.size()) *
               (full ? std::pow(trial.score / goal, 1.6) : (100 - goal) / (100 - trial.score));
    };
    const int fewest = int(problem.kept.size()) + 1;

    int count = std::max(int(likelyCount(problem)), fewest);
    CoverSearch::Trial trial;
    Sites best;
    for (int round = 0; round < 8 && !succeeds(trial) && !job.stopped(); ++round) {
        const Sites hint = trial.sites;
        trial = search.best(count, hint, {std::min(CoverSearch::usualTrials(count), 10), goal},
                            job.part(0.03 * round, 0.03 * (round + 1)), watch);
        if (!trial.spaced) {
            count = std::max(int(0.93 * count), fewest);
            continue;
        }
        // Filling the gaps always gives a plan, if a wasteful one; it also caps the count.
        const Sites filled = toppedUp(problem, trial.sites, job);
        const auto merit = [&](const Sites& sites) {
            return std::pair(std::min(percentCovered(problem, sites), problem.plan.coverage),
                             -std::ssize(sites));
        };
        if (best.empty() || merit(filled) > merit(best))
            best = filled;
        count = std::max(count + 1, int(std::ceil(std::min(impliedCount(trial), 1.5 * count))));
        if (percentCovered(problem, best) >= problem.plan.coverage && count >= std::ssize(best))
            break;
    }
    if (percentCovered(problem, best) < problem.plan.coverage)
        return best.empty() ? toppedUp(problem, problem.kept, job) : best;

    int step =
        std::max(succeeds(trial) ? int(double(best.size()) - impliedCount(trial)) : int(best.size()) / 50, 1);
    for (double progress = 0.25; step > int(best.size()) / 400 && std::ssize(best) > fewest && !job.stopped();
         progress = (1 + progress) / 2) {
        count = std::max(int(best.size()) - step, fewest);
        trial = search.best(count, best,
                            {CoverSearch::usualTrials(count) / (step > 1 && count < 1000 ? 4 : 1), goal,
                             full ? 1.025 * goal : INFINITY},
                            job.part(progress, (1 + progress) / 2), watch);
        if (succeeds(trial))
            best = trial.sites;
        step = succeeds(trial) ? std::max(int(count - impliedCount(trial)), 1 + count / 400) : step / 2;
    }
    return best;
}

int lloydSteps(int count) {
    return std::clamp(3'000'000 / count, 30, 400);
}

Sites spacedApart(const PlanProblem& problem, Sites sites, const Job& job) {
    if (problem.plan.spacing > 0 && closestPair(problem, sites) < problem.plan.spacing + 1e-5)
        Relaxation(problem).separate(sites, job);
    return sites;
}

Sites lloydForCount(const PlanProblem& problem, const Job& job, const PlanWatcher& watch) {
    const int count = problem.plan.count;
    Random random(problem.plan.seed);
    const Lloyd lloyd(problem, count);
    return spacedApart(problem, lloyd.relax(lloyd.scatter(count, random), lloydSteps(count), job, watch),
                       job);
}

/// Adds sensors and relaxes, until the relaxed layout meets the goal or filling its gaps is as cheap.
Sites fewestByLloyd(const PlanProblem& problem, const Job& job, const PlanWatcher& watch) {
    int count = std::max(int(likelyCount(problem)), int(problem.kept.size()) + 1);
    Random random(problem.plan.seed);
    const Lloyd lloyd(problem, count);
    Sites sites = lloyd.scatter(count, random);
    Sites spaced = problem.kept;
    constexpr int rounds = 30;
    for (int round = 0; round < rounds && !job.stopped(); ++round) {
        sites = spacedApart(problem,
                            lloyd.relax(withCount(problem, sites, count, random), lloydSteps(count) / 4,
                                        job.part(double(round) / rounds, (round + 1.0) / rounds), watch),
                            job);
        if (closestPair(problem, sites) < problem.plan.spacing)
            break;
        spaced = sites;
        count += std::max(count / 40, 1);
        if (percentCovered(problem, sites) >= problem.plan.coverage || count > limits::sensors)
            break;
    }
    return toppedUp(problem, spaced, job);
}

Sites layOut(const PlanProblem& problem, const Job& job, const PlanWatcher& watch) {
    const SensorPlan& plan = problem.plan;
    const bool forCount = plan.goal == Goal::Count;
    if (forCount ? plan.count == std::ssize(problem.kept)
                 : percentCovered(problem, problem.kept) >= plan.coverage)
        return problem.kept;
    if (plan.layout == Layout::Cover)
        return forCount ? CoverSearch(problem, Aim::SmallestGap)
                              .best(plan.count, {}, {CoverSearch::usualTrials(plan.count)}, job, watch)
                              .sites
                        : fewestByCover(problem, job, watch);
    if (plan.layout == Layout::Lloyd)
        return forCount ? lloydForCount(problem, job, watch) : fewestByLloyd(problem, job, watch);
    return forCount ? latticeForCount(problem) : latticeForCoverage(problem, job);
}

} // namespace

Result<> checkRadius(const PlanProblem& problem) {
    if (problem.plan.radius <= 0)
        return fail("planning for coverage needs a radius");
    if (likelyCount(problem) > limits::sensors)
        return fail("a radius of {:g} m would take about {:.3g} sensors, over the limit of {}",
                    problem.plan.radius, likelyCount(problem), withThousands(limits::sensors));
    return {};
}

Result<Sites> planSensors(const PlanProblem& problem, const Job& job, const PlanWatcher& watch) {
    const SensorPlan& plan = problem.plan;
    if (plan.goal == Goal::Coverage)
        TILTH_CHECK(checkRadius(problem));
    else if (plan.count < std::ssize(problem.kept))
        return fail("the count of {} includes the kept sensors, and there are {} of those", plan.count,
                    problem.kept.size());

    Sites sites = layOut(problem, job, watch);
    TILTH_CHECK(job.proceed());
    std::transform(sites.begin() + std::ssize(problem.kept), sites.end(),
                   sites.begin() + std::ssize(problem.kept), roundedToMicrometres);
    if (sites.size() > limits::sensors)
        return fail("this layout takes {} sensors, over the limit of {}", withThousands(std::ssize(sites)),
                    withThousands(limits::sensors));
    if (const double closest = plan.spacing > 0 ? closestPair(problem, sites) : 0; closest < plan.spacing)
        return fail("the minimum spacing of {:g} m cannot be kept with {}; the best reached is {:.1f} m",
                    plan.spacing, counted(std::ssize(sites), "sensor"), std::floor(closest * 10) / 10);
    if (const double percent =
            plan.goal == Goal::Coverage ? measureCoverage(problem.field, sites, plan.radius).percent : 100;
        plan.goal == Goal::Coverage && percent < plan.coverage)
        return fail("with {}, the best coverage reached is {} with {}, not {:g}%",
                    plan.spacing > 0 ? fmt::format("the minimum spacing of {:g} m", plan.spacing)
                                     : "the room that the constraints leave",
                    formatCoverage(percent), counted(std::ssize(sites), "sensor"), plan.coverage);
    return sites;
}

Result<std::vector<CurvePoint>> coverageCurve(const PlanProblem& problem, const Job& job) {
    PlanProblem whole = problem;
    whole.plan.coverage = 100;
    TILTH_CHECK(checkRadius(whole));
    const Sites fullest =
        percentCovered(whole, whole.kept) == 100 ? whole.kept : fewestByCover(whole, job.part(0, 0.6), {});
    const CoverSearch search(whole, Aim::MostCoverage);
    const auto pointFor = [&](const Sites& sites) {
        return CurvePoint{int(sites.size()), percentCovered(whole, sites),
                          std::min(100.0, 100 * double(sites.size()) / discsInField(whole))};
    };
    std::vector<CurvePoint> curve{pointFor(whole.kept)};
    constexpr int steps = 14;
    for (int step = 1; step < steps && !job.stopped(); ++step) {
        // Closer together near the top, where the choice is made.
        const double share = std::pow(double(step) / steps, 0.7);
        const int count =
            int(whole.kept.size()) + int(std::lround(share * double(fullest.size() - whole.kept.size())));
        if (count <= curve.back().sensors || count >= std::ssize(fullest))
            continue;
        const Job part = job.part(0.6 + 0.4 * step / steps, 0.6 + 0.4 * (step + 1) / steps);
        if (const auto trial =
                search.best(count, fullest, {std::min(CoverSearch::usualTrials(count), 10)}, part, {});
            trial.spaced)
            curve.push_back(pointFor(trial.sites));
    }
    TILTH_CHECK(job.proceed());
    if (fullest.size() > whole.kept.size())
        curve.push_back(pointFor(fullest));
    return curve;
}

} // namespace tilth
