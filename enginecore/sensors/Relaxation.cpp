#include "sensors/Relaxation.h"

#include "geo/Integrals.h"
#include "sensors/Coverage.h"
#include "sensors/LayoutSteps.h"

#include <lbfgs.h>

#include <algorithm>

namespace tilth {
namespace {

/// The cost at some variables; it writes the gradient.
using Objective = std::function<double(const double* variables, double* gradient)>;

/// liblbfgs leaves the best point so far in `variables` however it ends, so its status says nothing of use.
void minimise(std::vector<double>& variables, const Objective& objective, int mostSteps, const Job& job) {
    struct Context {
        const Objective& objective;
        const Job& job;
    } context{objective, job};
    lbfgs_parameter_t settings;
    lbfgs_parameter_init(&settings);
    settings.m = 12;
    settings.max_iterations = mostSteps;
    settings.max_linesearch = 12;
    settings.epsilon = 1e-3;
    // The library wants its own alignment, and a padded length where it was built with SSE.
    const int padded = int(variables.size() + 7) / 8 * 8;
    const std::unique_ptr<double, decltype(&lbfgs_free)> aligned(lbfgs_malloc(padded), lbfgs_free);
    std::fill_n(aligned.get(), padded, 0.0);
    std::ranges::copy(variables, aligned.get());
    lbfgs(
        padded, aligned.get(), nullptr,
        [](void* own, const double* at, double* gradient, int size, double) {
            std::fill_n(gradient, size, 0.0);
            return static_cast<Context*>(own)->objective(at, gradient);
        },
        [](void* own, const double*, const double*, double, double, double, double, int, int, int) {
            return int(static_cast<Context*>(own)->job.stopped());
        },
        &context, &settings);
    std::copy_n(aligned.get(), variables.size(), variables.begin());
}

} // namespace

Relaxation::Relaxation(const PlanProblem& problem) : problem_(problem) {
    for (const Polygon& part : problem.field.region().parts) {
        const Ring& ring = part.front();
        for (const Point direction : {Point(1, 0.1), Point(-0.1, 1), Point(-1, -0.1), Point(0.1, -1)})
            tips_.push_back(
                std::ranges::max(ring, {}, [&](Point corner) { return glm::dot(corner, direction); }));
        for (size_t index = 0; index < ring.size(); ++index) {
            const Point in = ring[index] - ring[(index + ring.size() - 1) % ring.size()];
            const Point out = ring[(index + 1) % ring.size()] - ring[index];
            if (cross(in, out) > 0 && glm::dot(in, out) < -0.5 * glm::length(in) * glm::length(out))
                tips_.push_back(ring[index]);
        }
    }
}

double Relaxation::costOf(const Sites& sites, double radius, const Terms& terms, std::vector<Point>& bySite,
                          double& byRadius) const {
    const Voronoi voronoi(sites);
    double cost = 0;
    if (terms.area > 0) {
        std::vector<Overhang> overhangs(sites.size());
        forEachCell(problem_.field, voronoi, [&](int site, ClippedCell& cell) {
            overhangs[site] = overhangOf(cell.rings(), sites[site], radius);
        });
        for (size_t site = 0; site < sites.size(); ++site) {
            cost += overhangs[site].area;
            bySite[site] += overhangs[site].byCentre;
            byRadius += overhangs[site].byRadius;
        }
    }
    int nearest = 0;
    for (const Point tip : terms.pressure > 0 ? std::span(tips_) : std::span<const Point>()) {
        nearest = voronoi.nearest(tip, nearest);
        const Point offset = sites[nearest] - tip;
        if (const double excess = glm::length(offset) - radius; excess > 0) {
            cost += excess * excess / 2;
            bySite[nearest] += excess * glm::normalize(offset);
            byRadius -= excess;
        }
    }

    const int firstFree = int(problem_.kept.size());
    for (size_t site = firstFree; site < sites.size(); ++site) {
        const Point outside = sites[site] - problem_.allowed.nearestInside(sites[site]);
        cost += terms.stiffness * squaredLength(outside);
        bySite[site] += 2 * terms.stiffness * outside;
    }
    const double spacing = problem_.plan.spacing * 1.003; // A soft limit always gives a little.
    for (const auto& [a, b] : voronoi.pairs()) {
        const Point offset = sites[a] - sites[b];
        if (b < firstFree || squaredLength(offset) >= spacing * spacing)
            continue;
        const double shortfall = spacing - glm::length(offset);
        const Point push = 2 * terms.stiffness * shortfall * glm::normalize(offset);
        cost += terms.stiffness * shortfall * shortfall;
        bySite[a] -= push;
        bySite[b] += push;
    }
    return cost;
}

void Relaxation::descend(State& state, const Terms& terms, int mostSteps, const Job& job) const {
    // The variables are moves from the start, scaled so that the cost curves about equally along each.
    const State start = state;
    const size_t firstFree = problem_.kept.size();
    const size_t free = start.sites.size() - firstFree;
    const auto count = double(start.sites.size());
    const double unit = start.radius * terms.scale;
    const double radiusUnit = terms.pressure > 0 ? unit / std::sqrt(count) : 0;
    const double force = terms.pressure * count * typicalRadius(problem_, start.sites.size());
    const auto apply = [&](const double* moves) {
        for (size_t index = 0; index < free; ++index)
            state.sites[firstFree + index] =
                start.sites[firstFree + index] + Point(moves[2 * index], moves[2 * index + 1]) * unit;
        state.radius = std::abs(start.radius + moves[2 * free] * radiusUnit);
    };
    const Objective objective = [&](const double* moves, double* gradient) {
        apply(moves);
        std::vector<Point> bySite(start.sites.size());
        double byRadius = force;
        state.cost = costOf(state.sites, state.radius, terms, bySite, byRadius) + force * state.radius;
        for (size_t index = 0; index < 2 * free; ++index)
            gradient[index] = bySite[firstFree + index / 2][int(index % 2)] / unit;
        gradient[2 * free] =
            std::copysign(radiusUnit, start.radius + moves[2 * free] * radiusUnit) * byRadius / (unit * unit);
        return (state.cost - force * start.radius) / (unit * unit);
    };
    std::vector<double> moves(2 * free + 1);
    minimise(moves, objective, mostSteps, job);
    std::vector<double> unused(moves.size());
    objective(moves.data(), unused.data());
}

void Relaxation::squeeze(State& state, double pressure, int mostSteps, const Job& job) const {
    descend(state, {.pressure = pressure, .scale = std::min(pressure, 0.5)}, mostSteps, job);
}

void Relaxation::spread(State& state, double stiffness, int mostSteps, const Job& job) const {
    descend(state, {.stiffness = stiffness, .scale = 2.5 / stiffness}, mostSteps, job);
}

void Relaxation::separate(Sites& sites, const Job& job) const {
    State state{sites, problem_.plan.spacing};
    descend(state, {.area = 0, .scale = 0.02}, 400, job);
    sites = pulledInside(state.sites);
}

Sites Relaxation::pulledInside(Sites sites) const {
    for (size_t site = problem_.kept.size(); site < sites.size(); ++site)
        sites[site] = problem_.allowed.nearestInside(sites[site]);
    return sites;
}

} // namespace tilth
