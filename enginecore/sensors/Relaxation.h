#pragma once

#include "sensors/PlanProblem.h"

namespace tilth {

/// Slides the movable sensors downhill on a smooth cost, by L-BFGS.
///
/// The largest gap itself has a kink wherever another gap takes over, which stalls descent. The area that
/// discs leave uncovered is smooth, and its gradient is exact. So the cost is that area plus a pressure on
/// the radius, and as the pressure is let off, the radius rises to the largest gap of a locally best layout.
/// WorldPlacement outside the allowed ground, or too near a neighbour, costs the square of the distance.
class Relaxation {
public:
    explicit Relaxation(const PlanProblem& problem);

    struct State {
        Sites sites;
        double radius = 0;
        double cost = 0;
    };

    /// Moves the sites and the radius. At a pressure of 1, gaps reach about a tenth beyond the discs.
    void squeeze(State& state, double pressure, int mostSteps, const Job& job) const;
    /// Moves the sites to cover most at the state's radius. Stiffness is how hard the constraints push.
    void spread(State& state, double stiffness, int mostSteps, const Job& job) const;
    /// Moves the sites only as far as the constraints need.
    void separate(Sites& sites, const Job& job) const;

    /// Puts what the soft constraints left just outside the allowed ground onto its edge.
    Sites pulledInside(Sites sites) const;

private:
    struct Terms {
        double area = 1;
        double pressure = 0; ///< 0 holds the radius.
        double stiffness = 5;
        double scale = 1; ///< About how far sites will move, in radii.
    };
    void descend(State& state, const Terms& terms, int mostSteps, const Job& job) const;
    /// Without the pressure. It adds to the slopes.
    double costOf(const Sites& sites, double radius, const Terms& terms, std::vector<Point>& bySite,
                  double& byRadius) const;

    const PlanProblem& problem_;
    std::vector<Point> tips_; // Places that have too little area round them to be noticed by it.
};

} // namespace tilth
