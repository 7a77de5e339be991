#pragma once

#include "evaluation/Evaluator.h"
#include "sensors/RadioLinks.h"

namespace tilth {

/// How a project's sensors reach its gateways.
struct RadioNetwork {
    Derived<RadioGround> land;
    std::vector<Gateway> gateways; ///< In the order of the project's.
    Sites sites;
    std::vector<Link> links; ///< By sensor; empty without a gateway.
    Warnings objections;     ///< To the radios' settings.

    size_t bytes() const { return links.size() * sizeof(Link); }

    /// What the user must know before trusting its figures.
    Warnings warnings() const;
    /// The highest that any link needs, or else the highest allowed.
    int busiestFactor() const;
    /// Null without links.
    const Link* weakest() const;
};

/// The project's own, or else those that are usual where it lies.
Result<Radio> radioOf(const Query& query);

// These need a terrain, and the maps a gateway.
Result<Derived<RadioNetwork>> networkOf(const Query& query);
Result<Derived<Grid<float>>> marginsOf(const Query& query, const GridShape& grid);
Result<Derived<Grid<float>>> sightOf(const Query& query);

} // namespace tilth
